/// @file
/// A lesson in one line, for `clinic tour`.
#pragma once

#include <string>

#include "course/lesson.hpp"
#include "harness/backend.hpp"

namespace clinic {

/// How a brief run of a lesson went.
struct Glance {
    bool passed = false;  ///< The bug showed, if there is one, and the solution was right.
    std::string summary;  ///< Such as "bug: race; fix: right". At most about 55 columns.
};

/// Runs the bug until it shows, and the solution on the same trial.
Glance glance_at(const Lesson& lesson, const Backend& backend);

}  // namespace clinic

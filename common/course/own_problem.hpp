/// @file
/// The trial that a learner asks for with sizes or files of their own.
#pragma once

#include <optional>

#include "course/options.hpp"
#include "harness/backend.hpp"
#include "harness/problem.hpp"

namespace clinic {

/// The one trial that the options ask for, or nothing if they leave the lesson's own. With
/// `in_range`, it must suit the lesson's own sources. Throws BadInput before any long work.
std::optional<Problem> own_problem(const Lesson& lesson, const LessonOptions& options,
                                   const Backend& backend, bool in_range);

}  // namespace clinic

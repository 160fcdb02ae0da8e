/// @file
/// `clinic list` and `clinic tour`: the whole course, a line for each lesson.
#pragma once

#include <string>

namespace clinic {

/// Prints what each lesson teaches, and returns the exit status.
int list_lessons();

/// The options of `clinic tour`.
struct TourOptions {
    std::string backend = "auto";  ///< "auto", "gpu" or "cpu".
};

/// Runs each lesson briefly, says what to type next, and returns the exit status. Throws CannotRun.
int tour(const TourOptions& options);

}  // namespace clinic

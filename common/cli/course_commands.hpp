/// @file
/// `clinic list` and `clinic tour`: the whole course, a line for each lesson.
#pragma once

#include <string>

namespace clinic {

/// Prints what each lesson teaches, and returns the exit status.
int list_lessons();

/// Runs each lesson briefly, says what to type next, and returns the exit status. The backend is
/// "auto", "gpu" or "cpu". Throws CannotRun.
int tour(const std::string& backend_name);

}  // namespace clinic

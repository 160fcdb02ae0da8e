/// @file
/// What a lesson's executable does, and `clinic NN` with it.
#pragma once

#include <string>
#include <vector>

#include "course/lesson.hpp"

namespace clinic {

/// Runs a lesson with these options, and returns the exit status. Throws BadInput or CannotRun.
int run_lesson(const Lesson& lesson, const std::vector<std::string>& arguments);

/// The whole `main` of the lesson with this name.
int lesson_main(const char* name, int argc, char** argv);

}  // namespace clinic

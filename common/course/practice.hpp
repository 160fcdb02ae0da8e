/// @file
/// `clinic practice`: the exercises.
#pragma once

#include <filesystem>
#include <string>

namespace clinic {

/// The options of `clinic practice`.
struct PracticeOptions {
    std::string lesson;                      ///< A number or a name; empty for the next unsolved.
    std::string set;                         ///< Which exercises count; empty for "bugs".
    std::string report;                      ///< Only judge, and write each state to this file.
    std::filesystem::path dir = "practice";  ///< Where the learner's files are.
    bool watch = false;                      ///< Judge again on every save.
    bool hint = false;                       ///< Give one more hint.
};

/// Carries the command out, and returns its exit status. Throws BadInput or CannotRun.
int practice(const PracticeOptions& options);

}  // namespace clinic

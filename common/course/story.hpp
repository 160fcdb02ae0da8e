/// @file
/// What a lesson prints when it is run with no `--variant`.
#pragma once

#include <optional>
#include <string>

#include "course/catalogue.hpp"
#include "judge/judge.hpp"

namespace clinic {

/// How the sources of a story fared.
struct StoryResult {
    std::optional<SourceResult> bug;  ///< `buggy.cu`, on the trials that were shown.
    SourceResult solution;            ///< `fixed.cu` or `kernel.cu`.
};

/// The line that names the lesson and the backend, and says why if a GPU is left unused.
std::string heading(const Lesson& lesson, const Backend& backend, bool colour);

/// The diff from one source to another, with this many unchanged lines around each change.
std::string diff_between(const Variant& before, const Variant& after, int context, bool colour);

/// Runs the story and prints it. With a problem of the learner's, that is the only trial.
StoryResult tell_story(const Lesson& lesson, const Backend& backend,
                       const std::optional<Problem>& own, bool colour);

}  // namespace clinic

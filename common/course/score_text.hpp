/// @file
/// An exercise's counts as the learner reads them.
#pragma once

#include <filesystem>
#include <string>

#include "judge/goal.hpp"

namespace clinic {

/// Each count beside its target, what nvcc says, and for each miss the line that costs the most.
std::string score_text(const Score& score, const std::filesystem::path& source, bool colour);

/// What `--variant` adds when the learner's file is right: whether it also reaches the counts of
/// the lesson's exercise. If it goes wrong on the counted run, `overall` gains that failure.
std::string exercise_remark(const Judge& judge, SourceResult& overall, bool colour);

}  // namespace clinic

/// @file
/// A result as something to look at.
#pragma once

#include <string>

#include "judge/trial_result.hpp"

namespace clinic {

/// A small matrix in full. Empty if it would not fit in a few lines.
std::string picture_of(const Matrix& matrix);

/// A result that has wrong cells: a small one beside the expected one with those cells marked, a
/// large one as a map. A sentence on their pattern follows.
std::string picture_of_wrong_result(const TrialResult& result, bool colour);

}  // namespace clinic

/// @file
/// The launches that may suit a lone kernel.
#pragma once

#include <string>
#include <vector>

#include "entries/attempt.hpp"

namespace clinic {

/// Blocks of a fixed size, the likeliest first.
std::vector<std::string> block_guesses(const TestSubject& subject);

/// Grids that would cover c, going by the cells that a launch of one block wrote.
std::vector<LaunchText> grid_guesses(const TestSubject& subject, const Attempt& one_block);

/// Launches whose block is as large as a row, or as the whole result.
std::vector<LaunchText> growing_launches(const TestSubject& subject);

/// Whether a block's threads work together, so that its size matters to what they compute.
bool threads_cooperate(const TestSubject& subject);

}  // namespace clinic

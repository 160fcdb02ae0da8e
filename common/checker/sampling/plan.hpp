/// @file
/// Chooses the blocks of a large launch that run with every check.
#pragma once

#include <cstdint>
#include <vector>

#include "simulator/runtime/launch.hpp"

namespace clinic::checker {

/// Blocks in the order of their worth: the far corner, one inside, the other corners, the first
/// block's neighbours, and a seeded scatter. Some may come twice.
std::vector<std::uint64_t> plan_blocks(const sim::Launch& launch);

}  // namespace clinic::checker

/// @file
/// Chooses the blocks of a large launch that run with every check, and the threads that speak for
/// each of the others.
#pragma once

#include <cstdint>
#include <vector>

#include "simulator/include/clinic/launch_entry.h"

namespace clinic::checker {

/// Blocks in the order of their worth: the far corner, one inside, the other corners, the first
/// block's neighbours, and a seeded scatter. Some may come twice.
std::vector<std::uint64_t> plan_blocks(const dim3& grid);

/// The ranks of the threads that speak for a block, in ascending order: those at its corners, and
/// one that differs from block to block. It has this many `threads`, in rows of this `width`.
std::vector<std::uint32_t> witnesses_of(std::uint64_t block, std::uint32_t threads,
                                        std::uint32_t width);

}  // namespace clinic::checker

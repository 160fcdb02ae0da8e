/// @file
/// Traces made without the simulator, so that the views can be tested alone.
#pragma once

#include <cstdint>

#include "protocol/simulation.hpp"

namespace clinic::test {

/// A kernel with one thread for each cell, in square blocks, and the mistakes it makes.
struct SampleKernel {
    Shape shape;                ///< Element (r, c) of A holds r + 1, and of B c + 2.
    unsigned tile = 4;          ///< The side of a block.
    bool shared = false;        ///< The factors come through shared tiles.
    bool round_down = false;    ///< The grid and the loop leave out an incomplete tile.
    std::int64_t a_stride = 0;  ///< If set, it steps from row to row of A by this much.
};

/// What the kernel does. Follows every cell if C has at most 64×64, and the corners of some patches
/// if not.
Trace trace_of(const SampleKernel& kernel);

/// One 33×33 block, which no device accepts.
Trace refused_trace();

/// A 4×2 result whose cell (1,0) two threads wrote, with strays below A and C.
Trace contested_trace();

}  // namespace clinic::test

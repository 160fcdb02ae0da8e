/// @file
/// Which idea a speed lesson's figure shows.
#pragma once

namespace clinic {

/// What a figure is about.
enum class Idea {
    cells,        ///< Which thread computes a cell, and from which terms.
    sectors,      ///< A warp's addresses over the sectors of global memory.
    reuse,        ///< How often a block loads each element from global memory.
    registers,    ///< A thread's loads, and the cells that they feed.
    vectors,      ///< The loads that fetch a thread's values.
    banks,        ///< A warp's addresses over the banks of shared memory.
    timeline,     ///< When copies start and land, beside the work.
    split,        ///< Which block adds which terms.
    edges,        ///< What a block at the edge of the result loads.
    waves,        ///< Blocks over multiprocessors.
    sums,         ///< A row of the result beside what it should be.
    lanes,        ///< Which lane holds which element of an `mma.sync`.
    boxes,        ///< What one thread copies of the inputs.
    instruction,  ///< What one instruction of the tensor cores covers.
    ring,         ///< The stages of a ring, as they are filled and read.
    owners,       ///< Which block computes which tile.
};

}  // namespace clinic

/// @file
/// How a launch cuts the matrices into tiles, as far as its trace shows.
#pragma once

#include <optional>
#include <vector>

#include "protocol/recording.hpp"
#include "protocol/trace.hpp"

namespace clinic::view {

/// A rectangle of elements.
struct Extent {
    Interval rows;  ///< Downwards.
    Interval cols;  ///< To the right.
};

/// Blocks of one size, side by side from the top left corner of C.
struct Lattice {
    Cell block;  ///< The rows and columns of one block.
    Cell reach;  ///< The rows and columns of all, which may be more or fewer than those of C.
};

/// The smallest rectangle around the cells of C that a block wrote.
Extent cells_of_block(const Trace& trace, const Xyz& block);

/// Nothing if the blocks do not lie so.
std::optional<Lattice> lattice_of(const Trace& trace);

/// The values of k in each filling of the shared tiles, those of padding included. Empty unless the
/// cell takes its own terms through shared memory, a run of them at each step.
std::vector<Interval> tiles_of(const Trace& trace, const CellTrace& cell);

}  // namespace clinic::view

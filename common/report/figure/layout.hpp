/// @file
/// Where the parts of a panel go. B stands above C and A to its left, so that a cell lies where its
/// row of A and its column of B cross. The free corner shows the threads of one block.
#pragma once

#include "report/figure/figure.hpp"
#include "report/figure/grid.hpp"

namespace clinic::view {

/// The grids of one panel, whose top left corner is (0, 0).
struct FigureLayout {
    Grid threads;       ///< One block's threads.
    Grid a;             ///< Below the threads.
    Grid b;             ///< To their right.
    Grid c;             ///< Below B.
    double bottom = 0;  ///< Where the grids and their strays end.
    double width = 0;   ///< How wide the panel is.

    /// The box of the thread that comes `index`th in its block.
    [[nodiscard]] Box thread_box(std::int64_t index) const;
};

/// Lays out one trace of the figure. All panels leave the same room for strays, so that their
/// matrices line up.
FigureLayout lay_out(const Figure& figure, const Trace& trace, double width);

}  // namespace clinic::view

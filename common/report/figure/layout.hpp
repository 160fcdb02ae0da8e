/// @file
/// Where the parts of a panel go. B stands above C and A to its left, so that a cell lies where its
/// row of A and its column of B cross. The free corner can show the threads of one block.
#pragma once

#include "report/figure/figure.hpp"
#include "report/figure/grid.hpp"

namespace clinic::view {

/// The width of a panel. A phone shows that much at full size.
inline constexpr double panel_width = 316;

/// The grids of one panel, whose top left corner is (0, 0).
struct FigureLayout {
    Grid threads;       ///< One block's threads.
    Grid a;             ///< Below the threads.
    Grid b;             ///< To their right.
    Grid c;             ///< Below B.
    double bottom = 0;  ///< Where the grids and their strays end.
};

/// What a layout has room for.
struct Room {
    double height = 0;      ///< Of B and C together, at most.
    bool threads = false;   ///< A block's threads are in the corner.
    bool overhang = false;  ///< Blocks and tiles reach past the matrices.
};

/// Lays out one trace of the figure. All panels leave the same room around their matrices, so that
/// those are of one size.
FigureLayout lay_out(const Figure& figure, const Trace& trace, const Room& room);

/// C alone, from `left` on and within a square of side `side`, with the room that it has in
/// lay_out(). The other grids are empty.
FigureLayout lay_out_result(const Figure& figure, const Trace& trace, double left, double side);

/// A box for each thread of a block, within `width` and `height`.
Grid thread_grid(const Xyz& block, double width, double height);

/// How far an overhang is drawn beyond a side of this length.
constexpr std::int64_t farthest(std::int64_t side) {
    return 2 * side;
}

}  // namespace clinic::view

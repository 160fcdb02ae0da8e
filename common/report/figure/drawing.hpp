/// @file
/// The layers of a panel, as SVG elements.
#pragma once

#include <string>
#include <vector>

#include "report/figure/layout.hpp"

namespace clinic::view {

/// One line of a panel's key: a sample of a mark, and what that mark says about this launch.
struct KeyEntry {
    std::string style;  ///< The mark's CSS class; empty for a plain remark.
    std::string words;  ///< The fact.
};

/// A part of a panel. What depends on the chosen cell is drawn between `under` and `over`.
struct Drawing {
    std::string under;          ///< Fills.
    std::string over;           ///< Lines, hatchings and labels.
    std::vector<KeyEntry> key;  ///< What it all means.
};

/// The grids, the blocks over C, the cells that none or several wrote, and the strays.
Drawing draw_launch(const Trace& trace, const FigureLayout& layout);

/// One cell: its thread and warp, its block's tiles, and its terms in A and B.
Drawing draw_cell(const Trace& trace, const FigureLayout& layout, const CellTrace& cell);

/// C as it lies in memory, with a line to each value that the host printed. Starts at `top`, and
/// moves that down.
std::string draw_printed(const Panel& panel, double width, double& top);

/// The time that the launch took, above the time that the host measured. Starts at `top`, and moves
/// that down.
std::string draw_timer(const Panel& panel, double width, double& top);

/// The key, in lines that fit `width`. Starts at `top`, and moves that down.
std::string draw_key(const std::vector<KeyEntry>& key, double width, double& top);

}  // namespace clinic::view

/// @file
/// What a panel can show, as SVG elements. Each drawing's top left corner is (0, 0).
#pragma once

#include <string>
#include <vector>

#include "report/figure/layout.hpp"
#include "report/figure/markup.hpp"
#include "report/figure/topic.hpp"

namespace clinic::view {

/// One line of a panel's key: a sample of a mark, and what that mark says about this launch.
struct KeyEntry {
    std::string style;  ///< The mark's CSS class; empty for a plain remark.
    std::string words;  ///< The fact.
};

/// A panel, or a part of one. The page draws the chosen cell between `under` and `over`.
struct Drawing {
    std::string under;          ///< Fills.
    std::string over;           ///< Lines, hatchings and labels.
    std::vector<KeyEntry> key;  ///< What it all means.
    double height = 0;          ///< How far down it reaches.

    /// Its fills and its lines as one element, which starts at `top`.
    [[nodiscard]] std::string placed_at(double top) const;
};

/// One panel of a figure on that topic.
Drawing draw_topic(const Figure& figure, const Panel& panel, Topic topic);

/// The empty grids, with their names and their strays.
Drawing draw_matrices(const Trace& trace, const FigureLayout& layout);
/// Those with all that is known of the writes, for the page.
Drawing draw_launch(const Trace& trace, const FigureLayout& layout);
/// Adds the blocks over C, and the cells that no thread wrote.
void add_blocks(const Trace& trace, const Grid& c, Drawing& drawing);

/// Topic::blocks.
Drawing draw_blocks(const Figure& figure, const Trace& trace);
/// Topic::threads.
Drawing draw_threads(const Figure& figure, const Trace& trace);
/// Topic::tiles.
Drawing draw_tiles(const Trace& trace, const FigureLayout& layout, const CellTrace& cell);
/// Topic::terms.
Drawing draw_terms(const Trace& trace, const FigureLayout& layout, const CellTrace& cell);
/// Topic::sum.
Drawing draw_sum(const Trace& trace, const FigureLayout& layout, const CellTrace& cell);
/// Topic::steps.
Drawing draw_steps(const Trace& trace, const CellTrace& cell);
/// Topic::stores.
Drawing draw_stores(const Trace& trace);
/// Topic::printed.
Drawing draw_printed(const Panel& panel);
/// Topic::trouble.
Drawing draw_trouble(const Panel& panel);
/// Topic::timer.
Drawing draw_timer(const Panel& panel);

/// The key, in lines that fit a panel. Starts at `top`, and moves that down.
std::string draw_key(const std::vector<KeyEntry>& key, double& top);

}  // namespace clinic::view

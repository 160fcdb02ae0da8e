#include "report/figure/layout.hpp"

#include <algorithm>

#include "report/figure/tiling.hpp"
#include "report/trace_facts.hpp"

namespace clinic::view {
namespace {

constexpr std::int64_t most_boxes = 64;
constexpr double largest_box = 34;
constexpr double shortest_side = 10;
constexpr double gap = 14;
constexpr double name_height = 22;
constexpr double name_width = 70;
constexpr double least_corner = 108;

GridAxis axis_of(std::int64_t elements) {
    return {elements, std::max<std::int64_t>(parts(elements, most_boxes), 1)};
}

Grid grid_of(const TracedMatrix& matrix) {
    return present(matrix) ? Grid{axis_of(matrix.rows), axis_of(matrix.cols)} : Grid{};
}

/// A box of C is a patch.
Grid result_grid(const Trace& trace) {
    if (!present(trace.c)) return {};
    return {{trace.c.rows, trace.patch_rows}, {trace.c.cols, trace.patch_cols}};
}

double boxes(const GridAxis& axis) {
    return std::max(static_cast<double>(axis.boxes()), 1.0);
}

/// A vector stays wide enough to see.
void set_box_size(Grid& grid, double size) {
    grid.rows.size = std::max(size, shortest_side / boxes(grid.rows));
    grid.cols.size = std::max(size, shortest_side / boxes(grid.cols));
}

/// How many boxes a matrix needs around it, in any panel.
struct Margin {
    double above = 0;
    double below = 0;
    double right = 0;
};

Margin stray_margin(const Figure& figure, TracedMatrix Trace::*which) {
    Margin margin;
    for (const Panel& panel : figure.panels) {
        const TracedMatrix& matrix = panel.trace.*which;
        const GridAxis rows = grid_of(matrix).rows;
        for (const Cell& stray : matrix.strays) {
            const auto box = static_cast<double>(rows.box_of(stray.row));
            margin.above = std::max(margin.above, -box);
            margin.below = std::max(margin.below, box + 1 - boxes(rows));
        }
    }
    return margin;
}

void make_room(double& margin, const GridAxis& axis, std::int64_t reach) {
    const std::int64_t beyond = std::min(reach, farthest(axis.elements)) - axis.elements;
    margin = std::max(margin, static_cast<double>(beyond) / static_cast<double>(axis.step));
}

void make_room_for_blocks(const Figure& figure, const Grid& c, Margin& margin) {
    for (const Panel& panel : figure.panels) {
        const Cell reach = lattice_of(panel.trace).value_or(Lattice{}).reach;
        make_room(margin.below, c.rows, reach.row);
        make_room(margin.right, c.cols, reach.col);
    }
}

void make_room_for_tiles(const Figure& figure, const FigureLayout& layout, Margin& a, Margin& b) {
    for (const Panel& panel : figure.panels) {
        if (panel.trace.cells.empty()) continue;
        for (const Interval& tile : tiles_of(panel.trace, panel.trace.cells.front())) {
            make_room(a.right, layout.a.cols, tile.end);
            make_room(b.below, layout.b.rows, tile.end);
        }
    }
}

}  // namespace

Grid thread_grid(const Xyz& block, double width, double height) {
    const std::int64_t count = volume(block);
    if (count == 0) return {};
    // A block of one row is folded, a warp to a line.
    const std::int64_t cols = count == block.x ? std::min(count, warp_size) : block.x;
    Grid grid{axis_of(parts(count, cols)), axis_of(cols)};
    set_box_size(grid, std::min({12.0, width / boxes(grid.cols), height / boxes(grid.rows)}));
    grid.rows.origin = name_height;
    return grid;
}

FigureLayout lay_out(const Figure& figure, const Trace& trace, const Room& room) {
    FigureLayout layout{{}, grid_of(trace.a), grid_of(trace.b), result_grid(trace)};
    Margin a = stray_margin(figure, &Trace::a);
    Margin b = stray_margin(figure, &Trace::b);
    Margin c = stray_margin(figure, &Trace::c);
    if (room.overhang) {
        make_room_for_blocks(figure, layout.c, c);
        make_room_for_tiles(figure, layout, a, b);
    }
    const double left = boxes(layout.a.cols) + a.right;
    const double right = std::max(boxes(layout.b.cols), boxes(layout.c.cols) + c.right);
    const double down = boxes(layout.b.rows) + b.below +
                        std::max(boxes(layout.a.rows) + a.below, boxes(layout.c.rows) + c.below);
    const double across = panel_width - gap - shortest_side;
    const double size =
        std::min({largest_box, across / (left + right), (across - least_corner) / right,
                  (across - name_width) / left, room.height / down});
    for (Grid* grid : {&layout.a, &layout.b, &layout.c}) set_box_size(*grid, size);

    const double corner_width = std::max(left * layout.a.cols.size, least_corner);
    const double corner_height =
        room.threads ? std::max(layout.b.rows.length(), least_corner * 0.75) : 0;
    if (room.threads) layout.threads = thread_grid(trace.block, corner_width, corner_height);
    layout.b.cols.origin = layout.c.cols.origin = corner_width + gap;

    const double lower_box = std::max(layout.a.rows.size, layout.c.rows.size);
    layout.b.rows.origin = name_height + b.above * layout.b.rows.size;
    const double middle =
        std::max(layout.b.rows.end() + b.below * layout.b.rows.size, name_height + corner_height);
    layout.a.rows.origin = layout.c.rows.origin =
        middle + name_height + 2 + std::max(a.above, c.above) * lower_box;
    layout.bottom =
        std::max(layout.a.rows.end(), layout.c.rows.end()) + std::max(a.below, c.below) * lower_box;
    return layout;
}

FigureLayout lay_out_result(const Figure& figure, const Trace& trace, double left, double side) {
    Grid c = result_grid(trace);
    Margin margin = stray_margin(figure, &Trace::c);
    make_room_for_blocks(figure, c, margin);
    set_box_size(c, std::min({largest_box, side / (boxes(c.cols) + margin.right),
                              side / (boxes(c.rows) + margin.above + margin.below)}));
    c.cols.origin = left;
    c.rows.origin = name_height + margin.above * c.rows.size;
    const bool uses_margin = trace.c.stray_count > 0 || lattice_of(trace);
    return {{}, {}, {}, c, c.rows.end() + (uses_margin ? margin.below * c.rows.size : 0)};
}

}  // namespace clinic::view

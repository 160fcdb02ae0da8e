#include "report/figure/layout.hpp"

#include <algorithm>

#include "report/trace_facts.hpp"

namespace clinic::view {
namespace {

constexpr std::int64_t most_boxes = 64;
constexpr double largest_box = 34;
constexpr double shortest_side = 10;
constexpr double gap = 14;
constexpr double name_height = 22;
constexpr double least_corner = 104;

Axis axis_of(std::int64_t elements) {
    return {elements, std::max<std::int64_t>(parts(elements, most_boxes), 1)};
}

Grid grid_of(const TracedMatrix& matrix) {
    return present(matrix) ? Grid{axis_of(matrix.rows), axis_of(matrix.cols)} : Grid{};
}

/// A block of one row is folded, a warp to a line.
Grid thread_grid(const Xyz& block) {
    const std::int64_t count = volume(block);
    if (count == 0) return {};
    const std::int64_t cols = count == block.x ? std::min(count, warp_size) : block.x;
    return {axis_of(parts(count, cols)), axis_of(cols)};
}

double boxes(const Axis& axis) {
    return std::max(static_cast<double>(axis.boxes()), 1.0);
}

/// A vector stays wide enough to see.
void set_box_size(Grid& grid, double size) {
    grid.rows.size = std::max(size, shortest_side / boxes(grid.rows));
    grid.cols.size = std::max(size, shortest_side / boxes(grid.cols));
}

/// How many rows of boxes a matrix's strays take, in any panel.
struct StrayRoom {
    double above = 0;
    double below = 0;
};

StrayRoom stray_room(const Figure& figure, TracedMatrix Trace::*which) {
    StrayRoom room;
    for (const Panel& panel : figure.panels) {
        const TracedMatrix& matrix = panel.trace.*which;
        const Axis rows = grid_of(matrix).rows;
        for (const Cell& stray : matrix.strays) {
            const auto box = static_cast<double>(rows.box_of(stray.row));
            room.above = std::max(room.above, -box);
            room.below = std::max(room.below, box + 1 - boxes(rows));
        }
    }
    return room;
}

double box_size(const FigureLayout& layout) {
    const double left = boxes(layout.a.cols);
    const double right = std::max(boxes(layout.b.cols), boxes(layout.c.cols));
    const double down = boxes(layout.b.rows) + std::max(boxes(layout.a.rows), boxes(layout.c.rows));
    const double room = layout.width - gap - shortest_side;
    return std::min({largest_box, room / (left + right), (room - least_corner) / right,
                     0.9 * layout.width / down});
}

}  // namespace

Box FigureLayout::thread_box(std::int64_t index) const {
    const std::int64_t across = std::max<std::int64_t>(threads.cols.elements, 1);
    return threads.box_of({index / across, index % across});
}

FigureLayout lay_out(const Figure& figure, const Trace& trace, double width) {
    FigureLayout layout{thread_grid(trace.block), grid_of(trace.a), grid_of(trace.b),
                        grid_of(trace.c)};
    layout.width = width;
    if (present(trace.c)) {
        layout.c.rows.step = trace.patch_rows;
        layout.c.cols.step = trace.patch_cols;
    }
    const double size = box_size(layout);
    for (Grid* grid : {&layout.a, &layout.b, &layout.c}) set_box_size(*grid, size);

    const double corner_width = std::max(layout.a.cols.length(), least_corner);
    const double corner_height = std::max(layout.b.rows.length(), least_corner * 0.75);
    set_box_size(layout.threads, std::min({12.0, corner_width / boxes(layout.threads.cols),
                                           corner_height / boxes(layout.threads.rows)}));
    layout.b.cols.origin = layout.c.cols.origin = corner_width + gap;

    const StrayRoom a = stray_room(figure, &Trace::a);
    const StrayRoom b = stray_room(figure, &Trace::b);
    const StrayRoom c = stray_room(figure, &Trace::c);
    const double lower_box = std::max(layout.a.rows.size, layout.c.rows.size);
    layout.threads.rows.origin = name_height;
    layout.b.rows.origin = name_height + b.above * layout.b.rows.size;
    const double middle =
        std::max(layout.b.rows.end() + b.below * layout.b.rows.size, name_height + corner_height);
    layout.a.rows.origin = layout.c.rows.origin =
        middle + name_height + 2 + std::max(a.above, c.above) * lower_box;
    layout.bottom =
        std::max(layout.a.rows.end(), layout.c.rows.end()) + std::max(a.below, c.below) * lower_box;
    return layout;
}

}  // namespace clinic::view

#include "report/figure/tiling.hpp"

#include <algorithm>
#include <map>

#include "report/trace_facts.hpp"

namespace clinic::view {
namespace {

/// Calls `visit(corner, block)` for each patch that was written.
template <typename Visit>
void for_each_writer(const Trace& trace, Visit visit) {
    const std::int64_t across = parts(trace.c.cols, trace.patch_cols);
    for (std::int64_t i = 0; i < std::ssize(trace.patches); ++i) {
        if (const auto& writer = trace.patches[static_cast<std::size_t>(i)].writer)
            visit(Cell{i / across * trace.patch_rows, i % across * trace.patch_cols},
                  writer->block);
    }
}

}  // namespace

Extent cells_of_block(const Trace& trace, const Xyz& block) {
    Extent cells;
    for_each_writer(trace, [&](const Cell& corner, const Xyz& writer) {
        if (flat(writer, trace.grid) != flat(block, trace.grid)) return;
        cells.rows.add(corner.row);
        cells.cols.add(corner.col);
        cells.rows.add(std::min(corner.row + trace.patch_rows, trace.c.rows) - 1);
        cells.cols.add(std::min(corner.col + trace.patch_cols, trace.c.cols) - 1);
    });
    return cells;
}

std::optional<Lattice> lattice_of(const Trace& trace) {
    const Extent first = cells_of_block(trace, {});
    const Cell size{first.rows.end, first.cols.end};
    if (size.row == 0 || trace.grid.z != 1) return {};
    for (const auto& [down, across] : {std::pair{&Xyz::y, &Xyz::x}, {&Xyz::x, &Xyz::y}}) {
        bool fits = true;
        for_each_writer(trace, [&, y = down, x = across](const Cell& corner, const Xyz& block) {
            fits = fits && corner.row / size.row == block.*y && corner.col / size.col == block.*x;
        });
        if (fits)
            return Lattice{size, {size.row * trace.grid.*down, size.col * trace.grid.*across}};
    }
    return {};
}

std::vector<Interval> tiles_of(const Trace& trace, const CellTrace& cell) {
    const Review found = review(trace, cell);
    if (!found.compared || found.foreign > 0) return {};
    struct TileStep {
        Interval elements;
        int terms = 0;
        int padding = 0;
    };
    std::map<int, TileStep> steps;
    for (const Term& term : cell.terms) {
        TileStep& step = steps[term.step];
        if (is_padding(term)) {
            ++step.padding;
        } else if (term.a.via && term.b.via && term.a.element) {
            step.elements.add(term.a.element->col);
            ++step.terms;
        } else {
            return {};
        }
    }
    std::vector<Interval> tiles;
    for (const auto& [number, step] : steps) {
        if (step.elements.size() != step.terms) return {};
        if (step.terms > 0)
            tiles.push_back({step.elements.begin, step.elements.end + step.padding});
    }
    return tiles;
}

}  // namespace clinic::view

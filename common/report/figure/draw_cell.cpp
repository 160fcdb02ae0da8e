#include <algorithm>

#include "report/figure/drawing.hpp"
#include "report/figure/tiling.hpp"
#include "report/trace_facts.hpp"
#include "support/format.hpp"

namespace clinic::view {
namespace {

/// The boxes of the elements that a cell takes from one side, by whether it should.
struct Reads {
    BoxGroups right;
    BoxGroups wrong;
};

/// `box_of(term, element)` says where an element is drawn.
template <typename BoxOf>
Reads reads_of(const FactorSide& side, const CellTrace& cell, const Review& found, BoxOf box_of) {
    Reads reads;
    for (std::size_t i = 0; i < cell.terms.size(); ++i) {
        const Term& term = cell.terms[i];
        if (const auto& element = (term.*side.factor).element)
            (found.misfits[i].*side.misfit ? reads.wrong : reads.right)[box_of(term, *element)] = 0;
    }
    return reads;
}

std::string fills(const Grid& grid, const Reads& reads) {
    return path("term", grid.area(reads.right)) + path("foreign", grid.area(reads.wrong));
}

void add_fact(std::vector<KeyEntry>& key, const char* style, const std::string& phrase) {
    if (!phrase.empty()) key.push_back({style, sformat("It {}.", phrase)});
}

KeyEntry cell_entry(const Trace& trace, const CellTrace& cell, const Review& found) {
    return {"term", sformat("{} {}.", element_text(trace.c, cell.cell), terms_phrase(cell, found))};
}

/// Writes the cell's value in it and its factors in theirs, if all of them have the room.
void label_values(const FigureLayout& layout, const CellTrace& cell, Drawing& drawing) {
    std::string labels;
    const auto add = [&](const Grid& grid, const std::optional<Cell>& element, double value) {
        if (!element || !grid.holds(value_text(value))) return false;
        labels += grid.label(grid.box_of(*element), "value on-term", value_text(value));
        return true;
    };
    for (const Term& term : cell.terms) {
        if (!add(layout.a, term.a.element, term.a.value)) return;
        if (!add(layout.b, term.b.element, term.b.value)) return;
    }
    if (add(layout.c, cell.cell, cell.value)) drawing.over += labels;
}

/// A rectangle of A or B: these values of k, along the block's rows or columns.
Extent band(const FactorSide& side, const Extent& block, const Interval& k) {
    return side.is_a() ? Extent{block.rows, k} : Extent{k, block.cols};
}

std::string around(const Grid& grid, const Extent& part) {
    return grid.rectangle({part.rows.begin, part.cols.begin}, {part.rows.end, part.cols.end});
}

/// The step's number in the middle of its tile, if that has the room.
std::string step_label(const Grid& grid, const Extent& tile, std::size_t step) {
    const auto& [rows, cols] = tile;
    const double top = grid.rows.edge(rows.begin);
    const double left = grid.cols.edge(cols.begin);
    const double height = grid.rows.edge(rows.end) - top;
    const double width = grid.cols.edge(cols.end) - left;
    if (std::min(width, height) < 15) return "";
    return text(left + width / 2, top + height / 2 + 4, "value halo", sformat("{}", step));
}

}  // namespace

Drawing draw_terms(const Trace& trace, const FigureLayout& layout, const CellTrace& cell) {
    Drawing drawing = draw_matrices(trace, layout);
    const std::string box = layout.c.area({{layout.c.box_of(cell.cell), 0}});
    if (cell.writers.empty()) {
        drawing.over += path("unwritten", box);
        drawing.key.push_back(
            {"unwritten", sformat("No thread wrote {}.", element_text(trace.c, cell.cell))});
        return drawing;
    }
    const Review found = review(trace, cell);
    for (const FactorSide& side : sides) {
        const Grid& grid = side.is_a() ? layout.a : layout.b;
        const Reads reads = reads_of(side, cell, found,
                                     [&](const Term&, const Cell& at) { return grid.box_of(at); });
        BoxGroups lacking;
        for (const std::int64_t k : found.lacking) {
            const Box place = grid.box_of(side.element(cell.cell, k));
            if (!reads.right.contains(place)) lacking[place] = 0;
        }
        drawing.under += fills(grid, reads);
        drawing.over += path("lacking", grid.borders(lacking));
    }
    drawing.under += path("term", box);
    drawing.key.insert(drawing.key.begin(), cell_entry(trace, cell, found));
    add_fact(drawing.key, "foreign", foreign_phrase(found));
    add_fact(drawing.key, "lacking", lacking_phrase(found));
    if (found.foreign == 0) label_values(layout, cell, drawing);
    return drawing;
}

Drawing draw_sum(const Trace& trace, const FigureLayout& layout, const CellTrace& cell) {
    Drawing drawing = draw_terms(trace, layout, cell);
    const Review found = review(trace, cell);
    const std::string got = value_text(cell.value);
    const std::string sum = found.sum_differs ? value_text(found.sum) : got;
    // Above A, so the two numbers stand digit over digit.
    const double top = std::max(layout.b.rows.origin - 6, layout.a.rows.origin - 96);
    drawing.over += text(0, top, "name", "the terms' sum") + text(0, top + 20, "title", sum) +
                    text(0, top + 42, "name", "the cell holds") +
                    text(0, top + 62, found.sum_differs ? "alarm" : "title", got);
    if (!found.sum_differs) return drawing;

    const Box box = layout.c.box_of(cell.cell);
    drawing.over += path("missed", layout.c.area({{box, 0}}));
    add_fact(drawing.key, "missed", sum_phrase(cell, found));
    return drawing;
}

Drawing draw_steps(const Trace& trace, const CellTrace& cell) {
    constexpr double indent = 48;
    const Review found = review(trace, cell);
    const std::int64_t k = trace.a.cols;
    const std::int64_t steps = cell.terms.back().step + 1;
    const std::int64_t tile = parts(std::ssize(cell.terms), steps);
    Drawing drawing;
    for (const FactorSide& side : sides) {
        const Grid grid{{steps, 1, drawing.height + 22, 16},
                        {k, 1, indent, (panel_width - indent) / static_cast<double>(k)}};
        const Reads reads = reads_of(side, cell, found, [&](const Term& term, const Cell& at) {
            return Box{term.step, std::clamp<std::int64_t>(at.*side.k, 0, k - 1)};
        });
        // A step's tile is the one in which its right reads lie.
        BoxGroups tiles;
        for (const auto& [box, group] : reads.right) {
            const std::int64_t first = box.second / tile * tile;
            for (std::int64_t i = first; i < std::min(first + tile, k); ++i)
                tiles[{box.first, i}] = box.first;
        }
        drawing.under += path("tile", grid.area(tiles)) + fills(grid, reads);
        drawing.over += path("frame", grid.outline()) + path("tiles", grid.borders(tiles));
        drawing.over += text(indent, grid.rows.origin - 6, "name",
                             side.is_a() ? sformat("row {} of {}", cell.cell.row, trace.a.name)
                                         : sformat("column {} of {}", cell.cell.col, trace.b.name));
        for (std::int64_t step = 0; step < steps; ++step) {
            drawing.over += text(0, grid.rows.at(static_cast<double>(step)) + 12, "name",
                                 sformat("step {}", step));
        }
        drawing.height = grid.rows.end();
    }
    drawing.key = {{"tile", "The tile of that step."},
                   {"term", sformat("What {} took from it.", element_text(trace.c, cell.cell))}};
    if (found.foreign > 0) drawing.key.push_back({"foreign", "What it took by mistake."});
    return drawing;
}

Drawing draw_tiles(const Trace& trace, const FigureLayout& layout, const CellTrace& cell) {
    const std::vector<Interval> tiles = tiles_of(trace, cell);
    if (tiles.empty()) return draw_terms(trace, layout, cell);
    const Review found = review(trace, cell);
    const Extent block = cells_of_block(trace, cell.writers.back().block);
    const int k = trace.a.cols;
    const int end = std::min<int>(std::ranges::max(tiles, {}, &Interval::end).end, farthest(k));

    Drawing drawing = draw_matrices(trace, layout);
    drawing.under += path("term", around(layout.c, block));
    for (const FactorSide& side : sides) {
        const Grid& grid = side.is_a() ? layout.a : layout.b;
        std::string borders;
        std::string labels;
        for (std::size_t step = 0; step < tiles.size(); ++step) {
            const Extent tile =
                band(side, block, {tiles[step].begin, std::min(tiles[step].end, end)});
            if (tiles.size() <= 32) borders += around(grid, tile);
            labels += step_label(grid, tile, step);
        }
        std::string lacking;
        for (const Interval& run : runs_in(found.lacking))
            lacking += around(grid, band(side, block, run));
        drawing.under += path("tile", around(grid, band(side, block, {0, k})));
        if (end > k) drawing.under += path("padding", around(grid, band(side, block, {k, end})));
        drawing.over +=
            path("paper", lacking) + path("unwritten", lacking) + path("tiles", borders) + labels;
    }
    drawing.key = {
        {"term", "One block's tile of the result."},
        {"tile", sformat("The tiles that it loads, in {}.", counted(std::ssize(tiles), "step"))}};
    if (end > k) drawing.key.push_back({"padding", "Zeros, past the edge."});
    add_fact(drawing.key, "unwritten", lacking_phrase(found));

    // The other blocks matter only where they do not fit C.
    const Cell reach = lattice_of(trace).value_or(Lattice{{}, {trace.c.rows, trace.c.cols}}).reach;
    if (reach.row != trace.c.rows || reach.col != trace.c.cols ||
        all_patches(trace).unwritten > 0) {
        drawing.under.insert(0, path("written", layout.c.outline()));
        add_blocks(trace, layout.c, drawing);
        std::erase_if(drawing.key, [](const KeyEntry& entry) { return entry.style == "blocks"; });
    }
    return drawing;
}

}  // namespace clinic::view

#include <algorithm>
#include <set>

#include "report/figure/drawing.hpp"
#include "report/trace_facts.hpp"
#include "support/format.hpp"

namespace clinic::view {
namespace {

/// A or B, with the members that belong to it.
struct Side {
    const Grid& grid;
    Factor Term::*factor;
    bool Misfit::*misfit;
};

bool same_block(const Trace& trace, const ThreadId& one, const ThreadId& other) {
    return flat(one.block, trace.grid) == flat(other.block, trace.grid);
}

/// A sample of cells would show only stripes of what a block or a warp read.
bool all_followed(const Trace& trace) {
    return std::ssize(trace.cells) == trace.c.rows * trace.c.cols;
}

/// In a small result, warps tell nothing.
bool has_many_warps(const Trace& trace) {
    return trace.c.rows * trace.c.cols > 2 * warp_size ||
           (trace.c.cols == 1 && trace.c.rows >= warp_size);
}

/// The cells of the writer's warp and of the writer itself; and the same among the threads.
void draw_warp(const Trace& trace, const FigureLayout& layout, const ThreadId& writer,
               Drawing& drawing) {
    const std::int64_t thread = flat(writer.thread, trace.block);
    Region warp_cells;
    Region own_cells;
    Region working;
    std::int64_t index = 0;
    for (const Patch& patch : trace.patches) {
        const Box box{index / layout.c.cols.boxes(), index % layout.c.cols.boxes()};
        ++index;
        if (!patch.writer || !same_block(trace, *patch.writer, writer)) continue;
        const std::int64_t other = flat(patch.writer->thread, trace.block);
        working[layout.thread_box(other)] = 0;
        if (other / warp_size == thread / warp_size) warp_cells[box] = 0;
        if (other == thread) own_cells[box] = 0;
    }
    const bool exact = trace.patch_rows * trace.patch_cols == 1;
    if (exact) drawing.under += path("written", layout.threads.area(working));

    if (warp_cells.size() > 1 && has_many_warps(trace)) {
        Region warp;
        const std::int64_t first = thread - thread % warp_size;
        for (std::int64_t i = first; i < std::min(first + warp_size, volume(trace.block)); ++i) {
            warp[layout.thread_box(i)] = 0;
        }
        drawing.under += path("warp", layout.c.area(warp_cells) + layout.threads.area(warp));
        drawing.under += path("rim", layout.c.borders(warp_cells) + layout.threads.borders(warp));
        drawing.key.push_back({"warp", "Its warp, and that warp's cells."});
    }
    if (own_cells.size() > 1) {
        drawing.under += path("own", layout.c.area(own_cells));
        drawing.key.push_back({"own", "The other cells of that thread."});
    }
    drawing.under += path("term", layout.threads.area({{layout.thread_box(thread), 0}}));
}

/// What the writer's warp loads together from A and B for its first term. That is one piece of
/// memory if it lies along a row, and many if it lies down a column.
void draw_first_loads(const Trace& trace, const FigureLayout& layout, const ThreadId& writer,
                      Drawing& drawing) {
    const std::int64_t warp = flat(writer.thread, trace.block) / warp_size;
    Region a;
    Region b;
    for (const CellTrace& cell : trace.cells) {
        if (cell.terms.empty() || cell.writers.empty()) continue;
        const ThreadId& other = cell.writers.back();
        if (!same_block(trace, other, writer) ||
            flat(other.thread, trace.block) / warp_size != warp)
            continue;
        const Term& first = cell.terms.front();
        if (first.a.via || first.b.via || !first.a.element || !first.b.element) return;
        a[layout.a.box_of(*first.a.element)] = 0;
        b[layout.b.box_of(*first.b.element)] = 0;
    }
    if (a.size() + b.size() <= 2) return;
    drawing.over += path("loader", layout.a.diamonds(a, 0.6) + layout.b.diamonds(b, 0.6));
    drawing.key.push_back({"loader", "What that warp loads together."});
}

/// The elements that the writer's block took through shared memory, grouped by tile step.
Region tiles_of(const Trace& trace, const Side& side, const ThreadId& writer) {
    Region tiles;
    for (const CellTrace& cell : trace.cells) {
        if (cell.writers.empty() || !same_block(trace, cell.writers.back(), writer)) continue;
        for (const Term& term : cell.terms) {
            const Factor& factor = term.*side.factor;
            if (factor.via && factor.element) {
                // A race mixes the steps. The one in which the tile was meant to hold it is the
                // last.
                std::int64_t& step = tiles[side.grid.box_of(*factor.element)];
                step = std::max<std::int64_t>(step, term.step);
            }
        }
    }
    return tiles;
}

void draw_tiles(const Trace& trace, const FigureLayout& layout, const CellTrace& cell,
                Drawing& drawing) {
    std::set<int> steps;
    Region loaders;
    for (const Term& term : cell.terms) {
        for (const Factor* factor : {&term.a, &term.b}) {
            if (!factor->via) continue;
            steps.insert(term.step);
            loaders[layout.thread_box(flat(factor->via->loader, trace.block))] = 0;
        }
    }
    if (steps.empty()) return;

    for (const Side& side : {Side{layout.a, &Term::a, {}}, Side{layout.b, &Term::b, {}}}) {
        if (!all_followed(trace)) break;
        const Region tiles = tiles_of(trace, side, cell.writers.back());
        drawing.under += path("tile", side.grid.area(tiles));
        if (steps.size() <= 16) drawing.over += path("tiles", side.grid.borders(tiles));
    }
    drawing.over += path("loader", layout.threads.diamonds(loaders, 0.6));
    drawing.key.push_back(
        {all_followed(trace) ? "tile" : "",
         sformat("Its block fills its tiles in {}.", counted(std::ssize(steps), "step"))});
    drawing.key.push_back({"loader", "The threads that loaded its terms."});
}

void draw_terms(const Side& side, const CellTrace& cell, const Review& review, Drawing& drawing) {
    Region fitting;
    Region foreign;
    for (std::size_t i = 0; i < cell.terms.size(); ++i) {
        const Factor& factor = cell.terms[i].*side.factor;
        if (!factor.element) continue;
        (review.misfits[i].*side.misfit ? foreign : fitting)[side.grid.box_of(*factor.element)] = 0;
    }
    Region lacking;
    for (const std::int64_t i : review.lacking) {
        const Box box = side.grid.box_of(side.factor == &Term::a ? Cell{cell.cell.row, i}
                                                                 : Cell{i, cell.cell.col});
        const bool one_element = side.grid.rows.step * side.grid.cols.step == 1;
        if (!one_element || !fitting.contains(box)) lacking[box] = 0;
    }
    drawing.under += path("term", side.grid.area(fitting));
    drawing.over += path("lacking", side.grid.area(lacking)) +
                    path("foreign", side.grid.diamonds(foreign, 0.9));
}

void add_fact(std::vector<KeyEntry>& key, const char* style, const std::string& phrase) {
    if (!phrase.empty()) key.push_back({style, sformat("It {}.", phrase)});
}

}  // namespace

Drawing draw_cell(const Trace& trace, const FigureLayout& layout, const CellTrace& cell) {
    Drawing drawing;
    const std::string name = element_text(trace.c, cell.cell);
    const std::string box = layout.c.area({{layout.c.box_of(cell.cell), 0}});
    if (cell.writers.empty()) {
        drawing.over = path("chosen", box);
        drawing.key.push_back({"chosen", sformat("No thread wrote {}.", name)});
        return drawing;
    }
    const Review found = review(trace, cell);
    drawing.key.push_back(
        {"term", sformat("{} = {}, by {}, {}.", name, value_text(cell.value),
                         thread_text(cell.writers.back()), terms_phrase(cell, found))});
    add_fact(drawing.key, "foreign", foreign_phrase(found));
    add_fact(drawing.key, "lacking", lacking_phrase(found));
    add_fact(drawing.key, "", sum_phrase(cell, found));

    draw_warp(trace, layout, cell.writers.back(), drawing);
    if (all_followed(trace) && has_many_warps(trace)) {
        draw_first_loads(trace, layout, cell.writers.back(), drawing);
    }
    draw_tiles(trace, layout, cell, drawing);
    draw_terms({layout.a, &Term::a, &Misfit::a}, cell, found, drawing);
    draw_terms({layout.b, &Term::b, &Misfit::b}, cell, found, drawing);
    if (cell.writers.size() == 1) drawing.under += path("term", box);
    drawing.over += path("chosen", box);
    return drawing;
}

}  // namespace clinic::view

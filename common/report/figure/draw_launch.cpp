#include <algorithm>

#include "report/figure/drawing.hpp"
#include "report/figure/tiling.hpp"
#include "report/text/columns.hpp"
#include "report/trace_facts.hpp"
#include "support/format.hpp"

namespace clinic::view {
namespace {

/// The name and size, above the grid and above any strays there.
std::string name_label(const TracedMatrix& matrix, const Grid& grid, double right) {
    std::int64_t top = 0;
    for (const Cell& stray : matrix.strays) top = std::min(top, grid.box_of(stray).first);
    const std::string size = sformat(" {}×{}", matrix.rows, matrix.cols);
    const double room = (right - grid.cols.origin) / 7.2 - static_cast<double>(text_width(size));
    const auto lines = in_lines(matrix.name, static_cast<std::size_t>(std::max(room, 4.0)));
    const std::string name = lines.size() > 1 ? lines[0] + "…" : matrix.name;
    return text(grid.cols.origin, grid.rows.at(static_cast<double>(top)) - 6, "name", name + size);
}

void add_matrix(const TracedMatrix& matrix, const Grid& grid, double right, Drawing& drawing) {
    if (!present(matrix)) return;
    BoxGroups strays;
    for (const Cell& stray : matrix.strays) strays[grid.box_of(stray)] = 0;
    drawing.over += path("lines", grid.lines()) + path("frame", grid.outline()) +
                    path("stray", grid.area(strays)) + name_label(matrix, grid, right);
}

void add_strays(const std::vector<std::string>& phrases, Drawing& drawing) {
    if (!phrases.empty()) drawing.key.push_back({"stray", sformat("Threads {}.", listed(phrases))});
}

/// What the patches say, box by box.
struct WrittenBoxes {
    BoxGroups blocks;
    BoxGroups unwritten;
    BoxGroups contested;
    std::map<Box, ThreadId> writers;
};

WrittenBoxes coverage_of(const Trace& trace, const Grid& grid) {
    WrittenBoxes coverage;
    if (trace.refused) coverage.unwritten = grid.all();
    if (!present(trace.c)) return coverage;
    std::int64_t index = 0;
    for (const Patch& patch : trace.patches) {
        const Box box{index / grid.cols.boxes(), index % grid.cols.boxes()};
        ++index;
        if (patch.unwritten > 0) coverage.unwritten[box] = 0;
        if (patch.contested > 0 && trace.suspect) coverage.contested[box] = 0;
        if (!patch.writer) continue;
        coverage.blocks[box] = flat(patch.writer->block, trace.grid);
        coverage.writers[box] = *patch.writer;
    }
    return coverage;
}

/// Fills the cells that were written, in the given style unless threads contested them.
void add_written(const Trace& trace, const Grid& c, const char* style, Drawing& drawing) {
    const WrittenBoxes coverage = coverage_of(trace, c);
    drawing.under +=
        path(style, c.area(coverage.blocks)) + path("contested", c.area(coverage.contested));
    if (coverage.contested.empty()) return;
    drawing.key.push_back({"contested", sformat("Several threads wrote {}.",
                                                counted(all_patches(trace).contested, "cell"))});
}

void add_unwritten(const Trace& trace, const Grid& c, Drawing& drawing) {
    const BoxGroups unwritten = coverage_of(trace, c).unwritten;
    if (unwritten.empty()) return;
    drawing.over += path("unwritten", c.area(unwritten));
    std::string words =
        sformat("No thread wrote {}.", counted(all_patches(trace).unwritten, "cell"));
    if (trace.refused) words = "The device refused this launch, so no thread ran.";
    if (trace.kernel.empty()) words = "No kernel ran, so no thread wrote these cells.";
    drawing.key.push_back({"unwritten", words});
}

/// The outline of each block, also where it hangs over the edge of C.
std::string lattice_lines(const Lattice& lattice, const Grid& c) {
    const std::int64_t bottom = std::min(lattice.reach.row, farthest(c.rows.elements));
    const std::int64_t right = std::min(lattice.reach.col, farthest(c.cols.elements));
    std::string data;
    for (std::int64_t row = 0; row < bottom; row += lattice.block.row)
        data += c.rectangle({row, 0}, {std::min(row + lattice.block.row, bottom), right});
    for (std::int64_t col = 0; col < right; col += lattice.block.col)
        data += c.rectangle({0, col}, {bottom, std::min(col + lattice.block.col, right)});
    return data;
}

/// Colours the threads of one block by where they wrote.
void add_threads(const Trace& trace, const Grid& grid, const Xyz& block, Drawing& drawing) {
    std::map<Box, const char*> styles;
    const auto note = [&](const ThreadId& id, const char* style) {
        if (flat(id.block, trace.grid) != flat(block, trace.grid)) return;
        const std::int64_t place = flat(id.thread, trace.block);
        styles[grid.box_of({place / grid.cols.elements, place % grid.cols.elements})] = style;
    };
    for (const CellTrace& cell : trace.cells) {
        for (const ThreadId& id : cell.writers)
            note(id, cell.writers.size() > 1 && trace.suspect ? "contested" : "written");
    }
    for (const ThreadId& id : trace.stray_writers) note(id, "stray bare");
    std::map<std::string, BoxGroups> regions;
    for (const auto& [box, style] : styles) regions[style][box] = 0;
    for (const auto& [style, region] : regions) drawing.under += path(style, grid.area(region));

    if (const std::int64_t idle = volume(trace.block) - std::ssize(styles);
        idle > 0 && grid.rows.step * grid.cols.step == 1) {
        drawing.key.push_back({"frame", sformat("{} wrote no cell.", counted(idle, "thread"))});
    }
}

void add_thread_frame(const Grid& grid, const std::string& name, Drawing& drawing) {
    if (grid.outline().empty()) return;
    drawing.over += path("lines", grid.lines()) + path("frame", grid.outline()) +
                    text(0, grid.rows.origin - 6, "name", name);
}

/// Writes in each cell who wrote it, if all of them have the room.
void label_writers(const Trace& trace, const Grid& grid, Drawing& drawing) {
    const bool by_block = volume(trace.block) == 1;
    std::string labels;
    for (const auto& [box, writer] : coverage_of(trace, grid).writers) {
        const std::string words = by_block ? short_position_text(writer.block, trace.grid)
                                           : short_position_text(writer.thread, trace.block);
        if (!grid.holds(words)) return;
        labels += grid.label(box, "value", words);
    }
    if (labels.empty()) return;
    drawing.over += labels;
    drawing.key.push_back({"", sformat("A cell's label is the {} of its last writer.",
                                       by_block ? "blockIdx" : "threadIdx")});
}

/// C alone, with its strays.
Drawing draw_result(const Trace& trace, const FigureLayout& layout) {
    Drawing drawing;
    drawing.height = layout.bottom;
    add_written(trace, layout.c, "written", drawing);
    add_matrix(trace.c, layout.c, panel_width, drawing);
    if (trace.c.stray_count > 0) add_strays({stray_phrases(trace).back()}, drawing);
    return drawing;
}

}  // namespace

Drawing draw_matrices(const Trace& trace, const FigureLayout& layout) {
    Drawing drawing;
    drawing.height = layout.bottom;
    add_matrix(trace.a, layout.a, layout.c.cols.origin - 8, drawing);
    add_matrix(trace.b, layout.b, panel_width, drawing);
    add_matrix(trace.c, layout.c, panel_width, drawing);
    add_strays(stray_phrases(trace), drawing);
    return drawing;
}

void add_blocks(const Trace& trace, const Grid& c, Drawing& drawing) {
    add_unwritten(trace, c, drawing);
    if (volume(trace.grid) == 1) return;
    const std::optional<Lattice> lattice = lattice_of(trace);
    const std::string borders =
        lattice ? lattice_lines(*lattice, c) : c.borders(coverage_of(trace, c).blocks);
    // Blocks that are no larger than a patch would only blacken the grid.
    if (borders.empty() || (c.rows.size < 4 && borders.size() > 900)) return;
    drawing.over += path("blocks", borders);
    const bool hangs =
        lattice && (lattice->reach.row > trace.c.rows || lattice->reach.col > trace.c.cols);
    drawing.key.push_back({"blocks", hangs ? "Blocks; the last hang over the edge." : "Blocks."});
}

Drawing draw_launch(const Trace& trace, const FigureLayout& layout) {
    Drawing drawing = draw_matrices(trace, layout);
    add_written(trace, layout.c, "written", drawing);
    add_blocks(trace, layout.c, drawing);
    if (trace.refused) {
        drawing.over += path("unwritten", layout.threads.outline());
    } else if (volume(trace.grid) == 1 && knows_writers(trace)) {
        add_threads(trace, layout.threads, {}, drawing);
    }
    add_thread_frame(layout.threads, "a block's threads", drawing);
    label_writers(trace, layout.c, drawing);
    return drawing;
}

Drawing draw_blocks(const Figure& figure, const Trace& trace) {
    const FigureLayout layout = lay_out_result(figure, trace, 0, 200);
    Drawing drawing = draw_result(trace, layout);
    add_blocks(trace, layout.c, drawing);
    if (trace.refused && !trace.kernel.empty()) {
        const double x = layout.c.cols.end() + 12;
        const double y = layout.c.rows.origin + 14;
        drawing.over += text(x, y, "alarm", "refused");
        constexpr std::int64_t most_threads = 1024;
        if (volume(trace.block) > most_threads) {
            drawing.over += text(x, y + 20, "key", counted(volume(trace.block), "thread")) +
                            text(x, y + 37, "key", "in a block");
        }
    }
    return drawing;
}

Drawing draw_threads(const Figure& figure, const Trace& trace) {
    Xyz block;
    for (const CellTrace& cell : trace.cells) {
        if (cell.writers.size() > 1) block = cell.writers.back().block;
    }
    if (!trace.stray_writers.empty()) block = trace.stray_writers.front().block;

    const Grid threads = thread_grid(trace.block, 176, 176);
    const double left = std::max(threads.cols.end(), 150.0) + 24;
    FigureLayout layout = lay_out_result(figure, trace, left, 176);
    if (layout.c.cols.end() > panel_width)
        layout = lay_out_result(figure, trace, left, panel_width - left);
    Drawing drawing = draw_result(trace, layout);
    drawing.height = std::max(drawing.height, threads.rows.end());
    add_unwritten(trace, layout.c, drawing);
    if (drawing.key.empty()) drawing.key.push_back({"written", "One thread wrote each cell."});
    add_threads(trace, threads, block, drawing);
    add_thread_frame(threads,
                     volume(trace.grid) == 1
                         ? "the block's threads"
                         : sformat("threads of block {}", short_position_text(block, trace.grid)),
                     drawing);
    for (const CellTrace& cell : trace.cells) {
        const Box box = layout.c.box_of(cell.cell);
        const std::string count = sformat("{}×", cell.writers.size());
        if (layout.c.holds(count)) drawing.over += layout.c.label(box, "value", count);
    }
    return drawing;
}

}  // namespace clinic::view

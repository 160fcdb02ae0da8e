#include <algorithm>

#include "report/figure/drawing.hpp"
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

void draw_matrix(const TracedMatrix& matrix, const Grid& grid, double right, Drawing& drawing) {
    if (!present(matrix)) return;
    Region strays;
    for (const Cell& stray : matrix.strays) strays[grid.box_of(stray)] = 0;
    drawing.over += path("lines", grid.lines()) + path("frame", grid.area(grid.all())) +
                    path("stray", grid.area(strays)) + name_label(matrix, grid, right);
}

/// What the patches say, box by box.
struct Coverage {
    Region blocks;
    Region unwritten;
    Region contested;
    std::map<Box, ThreadId> writers;
};

Coverage coverage_of(const Trace& trace, const Grid& grid) {
    Coverage coverage;
    if (trace.refused) coverage.unwritten = grid.all();
    if (!present(trace.c)) return coverage;
    std::int64_t index = 0;
    for (const Patch& patch : trace.patches) {
        const Box box{index / grid.cols.boxes(), index % grid.cols.boxes()};
        ++index;
        if (patch.unwritten > 0) coverage.unwritten[box] = 0;
        if (patch.contested > 0) coverage.contested[box] = 0;
        if (!patch.writer) continue;
        coverage.blocks[box] = flat(patch.writer->block, trace.grid);
        coverage.writers[box] = *patch.writer;
    }
    return coverage;
}

/// Writes in each cell who wrote it, if all of them have the room.
void label_writers(const Trace& trace, const Grid& grid, const Coverage& coverage,
                   Drawing& drawing) {
    const bool by_block = volume(trace.block) == 1;
    std::string labels;
    for (const auto& [box, writer] : coverage.writers) {
        const std::string words = by_block ? short_position_text(writer.block, trace.grid)
                                           : short_position_text(writer.thread, trace.block);
        if (!grid.has_room(words.size()) || coverage.writers.size() > 100) return;
        labels += grid.label(box, box, "tag", words);
    }
    if (labels.empty()) return;
    drawing.over += labels;
    drawing.key.push_back(
        {"", sformat("Cells show their writer's {}.", by_block ? "blockIdx" : "threadIdx")});
}

void add_faults(const Trace& trace, std::vector<KeyEntry>& key) {
    const Patch all = all_patches(trace);
    if (trace.refused) {
        key.push_back({"unwritten", trace.kernel.empty()
                                        ? "No kernel ran, so no thread wrote these cells."
                                        : "The device refused this launch, so no thread ran."});
    } else if (all.unwritten > 0) {
        key.push_back(
            {"unwritten", sformat("No thread wrote {}.", counted(all.unwritten, "cell"))});
    }
    if (all.contested > 0) {
        key.push_back(
            {"contested", sformat("Several threads wrote {}.", counted(all.contested, "cell"))});
    }
    if (const auto strays = stray_phrases(trace); !strays.empty()) {
        key.push_back({"stray", sformat("Threads {}.", listed(strays))});
    }
    if (key.empty() && !trace.patches.empty()) {
        key.push_back({"written", "One thread wrote each cell."});
    }
    if (trace.idle_threads > 0 && !trace.refused) {
        key.push_back(
            {"frame", sformat("{} wrote nothing.", counted(trace.idle_threads, "thread"))});
    }
}

}  // namespace

Drawing draw_launch(const Trace& trace, const FigureLayout& layout) {
    const Coverage coverage = coverage_of(trace, layout.c);
    Drawing drawing;
    drawing.under = path("written", layout.c.area(coverage.blocks));
    drawing.over = path("unwritten", layout.c.area(coverage.unwritten)) +
                   path("contested", layout.c.area(coverage.contested));
    draw_matrix(trace.a, layout.a, layout.c.cols.origin - 8, drawing);
    draw_matrix(trace.b, layout.b, layout.width, drawing);
    draw_matrix(trace.c, layout.c, layout.width, drawing);

    const std::string threads = layout.threads.area(layout.threads.all());
    if (trace.refused) drawing.over += path("unwritten", threads);
    drawing.over += path("lines", layout.threads.lines()) + path("frame", threads);
    if (!threads.empty())
        drawing.over += text(0, layout.threads.rows.origin - 6, "name", "a block's threads");

    add_faults(trace, drawing.key);
    if (volume(trace.grid) > 1 && !coverage.blocks.empty()) {
        const std::string borders = layout.c.borders(coverage.blocks);
        // Blocks that are no larger than a patch would only blacken the grid.
        if (layout.c.rows.size >= 4 || borders.size() < 900) {
            drawing.over += path("blocks", borders);
            drawing.key.push_back({"blocks", "The cells of one block."});
        }
    }
    label_writers(trace, layout.c, coverage, drawing);
    return drawing;
}

}  // namespace clinic::view

#include "report/text/trace_text.hpp"

#include <algorithm>
#include <charconv>

#include "report/text/columns.hpp"
#include "report/text/term_text.hpp"
#include "report/trace_facts.hpp"
#include "support/error.hpp"
#include "support/format.hpp"

namespace clinic {
namespace {

using namespace view;

constexpr std::int64_t left_out = -1;
constexpr std::int64_t table_rows = 12;
constexpr std::int64_t table_width = 86;
constexpr std::int64_t map_rows = 16;

std::optional<std::int64_t> parse_index(std::string_view text) {
    while (text.starts_with(' ')) text.remove_prefix(1);
    while (text.ends_with(' ')) text.remove_suffix(1);
    std::int64_t index = 0;
    const auto parsed = std::from_chars(text.data(), text.data() + text.size(), index);
    if (parsed.ec != std::errc() || parsed.ptr != text.data() + text.size() || index < 0) return {};
    return index;
}

/// The numbers below `count` or, if there are more than `room`, the first and last few.
std::vector<std::int64_t> both_ends(std::int64_t count, std::int64_t room) {
    std::vector<std::int64_t> shown;
    for (std::int64_t i = 0; i < count; ++i) {
        if (count <= room || i < room - 4 || i >= count - 3) {
            shown.push_back(i);
        } else if (i == room - 4) {
            shown.push_back(left_out);
        }
    }
    return shown;
}

std::string heading(const Trace& trace) {
    // The checker's own launch of a lone kernel stands on no line.
    const std::string place = trace.line == 0 ? "" : sformat(" at {}:{}", trace.file, trace.line);
    std::string text =
        sformat("{}, launched{} with {}\n", trace.kernel, place, threads_text(trace));
    if (trace.refused) return text + "The device refused this launch, so no thread ran.\n";

    std::vector<std::string> sizes;
    for (const TracedMatrix* matrix : {&trace.a, &trace.b, &trace.c}) {
        if (!present(*matrix)) continue;
        sizes.push_back(sformat("{} is {}×{}", matrix->name, matrix->rows, matrix->cols));
    }
    if (!sizes.empty()) text += listed(sizes) + ". ";
    text += counted(volume(trace.grid) * volume(trace.block), "thread") + " ran";
    if (trace.idle_threads > 0) text += sformat(", of which {} wrote nothing", trace.idle_threads);
    return text + ".\n";
}

const Patch& patch_at(const Trace& trace, std::int64_t row, std::int64_t col) {
    return trace.patches.at(
        static_cast<std::size_t>(row * parts(trace.c.cols, trace.patch_cols) + col));
}

/// Of "blockIdx:threadIdx", the parts that can differ.
std::string writer_label(const Trace& trace, const std::string& block, const std::string& thread) {
    if (volume(trace.grid) == 1) return thread;
    return volume(trace.block) == 1 ? block : block + ":" + thread;
}

std::string writer_label(const Trace& trace, const Patch& patch) {
    if (!patch.writer) return "-";
    return writer_label(trace, short_position_text(patch.writer->block, trace.grid),
                        short_position_text(patch.writer->thread, trace.block)) +
           (patch.contested > 0 ? "*" : "");
}

std::string coordinates_name(const char* variable, const Xyz& size) {
    if (size.z > 1) return sformat("{}.x,y,z", variable);
    return sformat("{}.{}", variable, size.y > 1 ? "x,y" : "x");
}

std::string writer_table(const Trace& trace) {
    std::size_t widest = text_width(sformat("col {}", trace.c.cols - 1));
    for (const Patch& patch : trace.patches) {
        widest = std::max(widest, writer_label(trace, patch).size());
    }
    const auto room = std::max<std::int64_t>(table_width / static_cast<int>(widest + 2), 5);
    const auto cols = both_ends(parts(trace.c.cols, trace.patch_cols), room);

    std::vector<Row> rows{{""}};
    for (const std::int64_t col : cols) {
        rows[0].push_back(col == left_out ? "…" : sformat("col {}", col * trace.patch_cols));
    }
    for (const std::int64_t row : both_ends(parts(trace.c.rows, trace.patch_rows), table_rows)) {
        Row& line = rows.emplace_back(1, "…");
        if (row == left_out) continue;
        line[0] = sformat("row {}", row * trace.patch_rows);
        for (const std::int64_t col : cols) {
            line.push_back(col == left_out ? "…" : writer_label(trace, patch_at(trace, row, col)));
        }
    }
    const std::string what =
        trace.patch_rows * trace.patch_cols == 1
            ? "each cell"
            : sformat("the first cell in each {}×{} patch", trace.patch_rows, trace.patch_cols);
    return sformat("\nWho wrote {} of {}, as {}\n", what, trace.c.name,
                   writer_label(trace, coordinates_name("blockIdx", trace.grid),
                                coordinates_name("threadIdx", trace.block))) +
           in_columns(rows, "l");
}

/// The sign for the patches of one column, from row `first` up to `end`.
char map_sign(const Trace& trace, std::int64_t first, std::int64_t end, std::int64_t col) {
    bool written = false;
    bool unwritten = false;
    for (std::int64_t row = first; row < end; ++row) {
        const Patch& patch = patch_at(trace, row, col);
        if (patch.contested > 0) return '*';
        written = written || patch.writer;
        unwritten = unwritten || patch.unwritten > 0;
    }
    if (!unwritten) return '.';
    return written ? '~' : '-';
}

/// All of C at a glance, for when the table shows only its corners.
std::string coverage_map(const Trace& trace) {
    const std::int64_t rows = parts(trace.c.rows, trace.patch_rows);
    const std::int64_t cols = parts(trace.c.cols, trace.patch_cols);
    const std::int64_t merged = parts(rows, map_rows);
    std::vector<Row> lines;
    for (std::int64_t row = 0; row < rows; row += merged) {
        std::string signs;
        for (std::int64_t col = 0; col < cols; ++col) {
            signs += map_sign(trace, row, std::min(row + merged, rows), col);
        }
        lines.push_back({sformat("row {}", row * trace.patch_rows), signs});
    }
    return sformat("\nAll of {}, a sign for {}×{} cells (. written once, ~ partly written)\n",
                   trace.c.name, merged * trace.patch_rows, trace.patch_cols) +
           in_columns(lines, "l");
}

std::string first_contest(const Trace& trace) {
    for (const CellTrace& cell : trace.cells) {
        if (cell.writers.size() < 2) continue;
        return sformat("    {} by {}, and then by {}\n", element_text(trace.c, cell.cell),
                       thread_text(cell.writers.front()), thread_text(cell.writers.back()));
    }
    return "";
}

std::string coverage(const Trace& trace) {
    const Patch all = all_patches(trace);
    if (all.unwritten + all.contested == 0) return "\nEvery cell was written by one thread.\n";
    const bool large = trace.c.rows > table_rows || trace.c.cols > 8;
    std::string text = large ? coverage_map(trace) + "\n" : "\n";
    if (all.unwritten > 0) {
        text += sformat("  - No thread wrote {} of the {}.\n", all.unwritten,
                        counted(trace.c.rows * trace.c.cols, "cell"));
    }
    if (all.contested > 0) {
        text += sformat("  * Several threads wrote {}. The table names the last.\n",
                        counted(all.contested, "cell"));
        text += first_contest(trace);
    }
    return text;
}

std::string launch_text(const Trace& trace) {
    if (trace.refused) return "";
    std::string text;
    if (present(trace.c) && !trace.patches.empty()) text = writer_table(trace) + coverage(trace);
    for (const std::string& phrase : stray_phrases(trace)) text += sformat("Threads {}.\n", phrase);
    return text;
}

}  // namespace

Cell parse_cell(std::string_view text) {
    if (const std::size_t comma = text.find(','); comma != std::string_view::npos) {
        const auto row = parse_index(text.substr(0, comma));
        const auto col = parse_index(text.substr(comma + 1));
        if (row && col) return {*row, *col};
    }
    throw BadInput(
        sformat("--trace takes a cell as ROW,COL, counted from 0, such as 2,1; not '{}'", text));
}

void check_cell(const Cell& cell, std::int64_t rows, std::int64_t cols) {
    if (cell.row >= 0 && cell.row < rows && cell.col >= 0 && cell.col < cols) return;
    throw BadInput(sformat("cell {},{} is outside the {}×{} result, whose last cell is {},{}",
                           cell.row, cell.col, rows, cols, rows - 1, cols - 1));
}

std::string trace_text(const Trace& trace, const std::optional<Cell>& cell) {
    if (!cell) return heading(trace) + launch_text(trace);
    if (present(trace.c)) check_cell(*cell, trace.c.rows, trace.c.cols);
    return heading(trace) + (trace.refused ? "" : "\n" + term_text(trace, *cell));
}

}  // namespace clinic

#include <algorithm>
#include <cmath>

#include "report/figure/drawing.hpp"
#include "report/text/columns.hpp"
#include "report/trace_facts.hpp"
#include "support/format.hpp"

namespace clinic::view {
namespace {

constexpr double line_height = 17;
constexpr double character_width = 6.7;
constexpr std::size_t longest_strip = 12;

std::string sample(const std::string& style, double top) {
    if (style.empty()) return "";
    const Grid grid{{1, 1, top + 1.5, 13}, {1, 1, 0.5, 13}};
    const bool diamond = style == "foreign" || style == "loader";
    const std::string shape =
        diamond ? grid.diamonds(grid.all(), style == "loader" ? 0.6 : 1) : grid.area(grid.all());
    return path(style, shape) + (style == "warp" ? path("rim", shape) : "") +
           (style == "tile" ? path("tiles", shape) : "") +
           (style == "written" ? path("frame", shape) : "");
}

/// The element of C that holds a printed value. Of equal ones, the nearest to where it was printed.
std::optional<std::int64_t> source_of(const Trace& trace, double printed, std::int64_t place) {
    std::optional<std::int64_t> best;
    for (const CellTrace& cell : trace.cells) {
        const std::int64_t index = cell.cell.row * trace.c.cols + cell.cell.col;
        const bool same = std::abs(cell.value - printed) <= 1e-5 * std::abs(printed);
        if (same && (!best || std::abs(index - place) < std::abs(*best - place))) best = index;
    }
    return best;
}

}  // namespace

std::string draw_printed(const Panel& panel, double width, double& top) {
    const Trace& trace = panel.trace;
    const std::int64_t cells = trace.c.rows * trace.c.cols;
    const auto count = static_cast<std::int64_t>(panel.printed.size());
    const std::int64_t longest = std::max(cells, count);
    if (count == 0 || longest > static_cast<std::int64_t>(longest_strip)) return "";

    const double size = std::min(38.0, (width - 10) / static_cast<double>(longest));
    const Grid memory{{1, 1, top + 20, 20}, {cells, 1, 0, size}};
    const Grid printed{{1, 1, top + 70, 20}, {count, 1, 0, size}};
    std::string labels;
    for (std::int64_t i = 0; i < cells; ++i) {
        labels += memory.label({0, i}, {0, i}, "tag", sformat("[{}]", i));
    }
    std::string links;
    Region unknown;
    for (std::int64_t i = 0; i < count; ++i) {
        const double value = panel.printed[static_cast<std::size_t>(i)];
        labels += printed.label({0, i}, {0, i}, "tag", sformat("{:.4g}", value));
        if (const auto source = source_of(trace, value, i)) {
            links += sformat("M{} {}L{} {}",
                             coordinate(memory.cols.at(static_cast<double>(*source) + 0.5)),
                             coordinate(memory.rows.end()),
                             coordinate(printed.cols.at(static_cast<double>(i) + 0.5)),
                             coordinate(printed.rows.origin));
        } else {
            unknown[{0, i}] = 0;
        }
    }
    top += 120;
    return text(0, memory.rows.origin - 6, "name", trace.c.name + " in memory, row after row") +
           path("written", memory.area(memory.all())) + path("stray", printed.area(unknown)) +
           path("frame", memory.lines() + printed.lines()) + path("rim", links) + labels +
           text(0, printed.rows.end() + 15, "name", "what the host printed");
}

std::string draw_timer(const Panel& panel, double width, double& top) {
    if (!panel.timed_share || !std::isfinite(*panel.timed_share)) return "";
    // In tenths, so that the noise in a host's clock does not change the picture.
    const double share = std::max(std::round(*panel.timed_share * 10) / 10, 0.0);
    const double whole = (width - 10) / std::max(share, 1.0);
    const Grid launch{{1, 1, top + 20, 12}, {1, 1, 0, whole}};
    const Grid timed{{1, 1, top + 36, 12}, {1, 1, 0, std::max(share * whole, 1.5)}};
    top += 78;
    return text(0, launch.rows.origin - 6, "name", "the time that the launch took") +
           path("written", launch.area(launch.all())) + path("frame", launch.area(launch.all())) +
           path("term", timed.area(timed.all())) +
           text(0, timed.rows.end() + 15, "name", "the time that the host measured");
}

std::string draw_key(const std::vector<KeyEntry>& key, double width, double& top) {
    constexpr double indent = 21;
    const auto room = static_cast<std::size_t>((width - indent) / character_width);
    std::string elements;
    for (const KeyEntry& entry : key) {
        elements += sample(entry.style, top);
        for (const std::string& line : in_lines(entry.words, room)) {
            elements += text(indent, top + 12.5, "key", line);
            top += line_height;
        }
        top += 3;
    }
    return elements;
}

}  // namespace clinic::view

#include <algorithm>
#include <cmath>

#include "report/figure/drawing.hpp"
#include "report/text/columns.hpp"
#include "report/trace_facts.hpp"
#include "support/format.hpp"

namespace clinic::view {
namespace {

/// A box in a strip.
struct Item {
    std::string label;
    const char* style = "written";
    std::int64_t group = 0;  // Groups are outlined.
};

struct Strip {
    std::string name;
    std::vector<Item> items = {};
};

/// From an item of the upper strip to one of the lower.
using Link = std::pair<std::int64_t, std::int64_t>;

constexpr double strip_height = 24;
constexpr double upper_top = 22;
constexpr double lower_top = 84;

Grid add_strip(const Strip& strip, double top, double size, Drawing& drawing) {
    const Grid grid{{1, 1, top, strip_height}, {std::ssize(strip.items), 1, 0, size}};
    std::map<std::string, BoxGroups> styles;
    BoxGroups groups;
    std::string labels;
    for (const Item& item : strip.items) {
        const Box box{0, std::ssize(groups)};
        styles[item.style][box] = 0;
        groups[box] = item.group;
        const bool hatched = std::string_view(item.style) == "unwritten";
        labels += grid.label(box, hatched ? "value halo" : "value", item.label);
    }
    for (const auto& [style, region] : styles) drawing.under += path(style, grid.area(region));
    drawing.over += path("frame", grid.lines()) + path("blocks", grid.borders(groups)) + labels;
    return grid;
}

double item_width(std::size_t count) {
    return std::min(40.0, panel_width / static_cast<double>(std::max<std::size_t>(count, 1)));
}

/// One strip above another, with lines between their items. The lower one may be empty.
Drawing draw_strips(const Strip& upper, const Strip& lower, const std::vector<Link>& links,
                    double size) {
    Drawing drawing;
    const Grid above = add_strip(upper, upper_top, size, drawing);
    drawing.over += text(0, upper_top - 6, "name", upper.name);
    drawing.height = above.rows.end();
    if (lower.items.empty()) return drawing;

    const Grid below = add_strip(lower, lower_top, size, drawing);
    std::string lines;
    for (const auto& [from, to] : links) {
        lines += sformat("M{} {}L{} {}", coordinate(above.cols.at(static_cast<double>(from) + 0.5)),
                         coordinate(above.rows.end()),
                         coordinate(below.cols.at(static_cast<double>(to) + 0.5)),
                         coordinate(lower_top));
    }
    drawing.height = below.rows.end() + 16;
    drawing.over += path("link", lines) + text(0, drawing.height, "name", lower.name);
    return drawing;
}

/// A number with as many digits as an item has room for.
std::string fitted(double value, double width) {
    return sformat("{:.{}g}", value, width < 36 ? 2 : 4);
}

/// The elements of C in the order of their addresses, a group for each row.
Strip memory_of(const Trace& trace) {
    const bool has_room = trace.c.rows * trace.c.cols <= 10;
    Strip memory{trace.c.name + " in memory, row after row"};
    for (std::int64_t i = 0; i < trace.c.rows * trace.c.cols; ++i) {
        const CellTrace* cell = followed(trace, {i / trace.c.cols, i % trace.c.cols});
        const std::size_t writers = cell == nullptr ? 0 : cell->writers.size();
        const char* several = trace.suspect ? "contested" : "written";
        memory.items.push_back({has_room ? sformat("[{}]", i) : sformat("{}", i),
                                writers == 0 ? "unwritten" : (writers > 1 ? several : "written"),
                                i / trace.c.cols});
    }
    return memory;
}

bool has(const Strip& strip, std::string_view style) {
    return std::ranges::any_of(strip.items, [&](const Item& item) { return item.style == style; });
}

/// The element of C that holds a printed value. Of equal ones, the nearest to where it was printed.
std::optional<std::int64_t> source_of(const Trace& trace, double printed, std::int64_t place) {
    std::optional<std::int64_t> best;
    for (const CellTrace& cell : trace.cells) {
        const std::int64_t index = cell.cell.row * trace.c.cols + cell.cell.col;
        const bool same =
            !cell.writers.empty() && std::abs(cell.value - printed) <= 1e-5 * std::abs(printed);
        if (same && (!best || std::abs(index - place) < std::abs(*best - place))) best = index;
    }
    return best;
}

/// The values that the kernel found in A and then in B, in the order of their addresses.
std::vector<double> inputs_of(const Trace& trace) {
    std::map<std::tuple<bool, std::int64_t, std::int64_t>, double> values;
    for (const CellTrace& cell : trace.cells) {
        for (const Term& term : cell.terms) {
            for (const FactorSide& side : sides) {
                const Factor& factor = term.*side.factor;
                if (const auto& at = factor.element)
                    values[{!side.is_a(), at->row, at->col}] = factor.value;
            }
        }
    }
    std::vector<double> inputs;
    inputs.reserve(values.size());
    for (const auto& [place, value] : values) inputs.push_back(value);
    return inputs;
}

/// The input file, joined to what the kernel was given.
Drawing draw_file(const Panel& panel) {
    const Trace& trace = panel.trace;
    const std::int64_t in_a = trace.a.rows * trace.a.cols;
    const double size = item_width(static_cast<std::size_t>(in_a + trace.b.rows * trace.b.cols));
    Strip file{"the numbers in the file, after the size"};
    for (const double value : panel.file) file.items.push_back({fitted(value, size)});
    Strip used{sformat("{} and {}, as the kernel found them", trace.a.name, trace.b.name)};
    std::vector<Link> links;
    for (const double value : inputs_of(trace)) {
        const std::size_t i = used.items.size();
        const auto place = static_cast<std::int64_t>(i);
        const bool read =
            i < panel.file.size() && std::abs(panel.file[i] - value) <= 1e-5 * std::abs(value);
        if (read) links.emplace_back(place, place);
        used.items.push_back({fitted(value, size), read ? "written" : "missed", place / in_a});
    }
    Drawing drawing = draw_strips(file, used, links, size);
    if (has(used, "missed")) drawing.key.push_back({"missed", "This is not from the file."});
    return drawing;
}

}  // namespace

Drawing draw_printed(const Panel& panel) {
    const Strip memory = memory_of(panel.trace);
    const double size = item_width(std::max(memory.items.size(), panel.printed.size()));
    Strip printed{panel.trouble ? "the result that the program gave" : "what the host printed"};
    std::vector<Link> links;
    for (const double value : panel.printed) {
        const std::int64_t place = std::ssize(printed.items);
        const auto source = source_of(panel.trace, value, place);
        if (source) links.emplace_back(*source, place);
        printed.items.push_back({fitted(value, size), source ? "written" : "missed"});
    }
    Drawing drawing = draw_strips(memory, printed, links, size);
    if (has(memory, "unwritten")) drawing.key.push_back({"unwritten", "No thread wrote these."});
    if (has(printed, "missed")) drawing.key.push_back({"missed", "No thread computed these."});
    return drawing;
}

Drawing draw_trouble(const Panel& panel) {
    Drawing drawing = panel.file.empty() ? draw_printed(panel) : draw_file(panel);
    // What the program did about it is the point, so it stands in a box and not in the key.
    const double top = drawing.height + 12;
    drawing.height = top + 4;
    for (const std::string& line : in_lines(panel.note, 42))
        drawing.over += text(10, drawing.height += 17, "key", line);
    drawing.height += 10;
    drawing.under +=
        path(panel.wrong ? "lacking" : "warp", rectangle_path(0, top, panel_width, drawing.height));
    return drawing;
}

Drawing draw_stores(const Trace& trace) {
    const bool by_block = volume(trace.block) == 1;
    const Xyz& size = by_block ? trace.grid : trace.block;
    const Strip memory = memory_of(trace);
    Strip threads{by_block ? "the threads, by blockIdx" : "the threads, by threadIdx"};
    for (std::int64_t i = 0; i < volume(trace.grid) * volume(trace.block); ++i) {
        const auto place = static_cast<unsigned>(i % volume(size));
        const Xyz position{place % size.x, place / size.x % size.y, place / size.x / size.y};
        threads.items.push_back({short_position_text(position, size), "written", i / size.x});
    }
    std::vector<Link> links;
    for (const CellTrace& cell : trace.cells) {
        for (const ThreadId& id : cell.writers) {
            links.emplace_back(thread_number(trace, id),
                               cell.cell.row * trace.c.cols + cell.cell.col);
        }
    }
    Drawing drawing = draw_strips(threads, memory, links,
                                  item_width(std::max(threads.items.size(), memory.items.size())));
    if (has(memory, "contested"))
        drawing.key.push_back({"contested", "Several threads wrote these."});
    if (has(memory, "unwritten")) drawing.key.push_back({"unwritten", "No thread wrote these."});
    return drawing;
}

Drawing draw_timer(const Panel& panel) {
    if (!panel.timed_share || !std::isfinite(*panel.timed_share)) return {};
    // In tenths, so that the noise in a host's clock does not change the picture.
    const double share = std::max(std::round(*panel.timed_share * 10) / 10, 0.0);
    const double whole = panel_width / std::max(share, 1.0);
    const double timed_top = upper_top + strip_height + 6;
    const std::string launch = rectangle_path(0, upper_top, whole, upper_top + strip_height);
    const std::string timed =
        rectangle_path(0, timed_top, std::max(share * whole, 3.0), timed_top + strip_height);
    const double bottom = timed_top + strip_height + 16;
    return {path("written", launch) + path(share == 1 ? "term" : "missed", timed),
            path("frame", launch) +
                text(0, upper_top - 6, "name", "the time that the kernel took") +
                text(0, bottom, "name", "the time that the host measured"),
            {},
            bottom};
}

}  // namespace clinic::view

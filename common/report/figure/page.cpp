#include <algorithm>
#include <cmath>
#include <iterator>
#include <map>

#include "report/figure/drawing.hpp"
#include "report/figure/figure.hpp"
#include "report/figure/focus_cell.hpp"
#include "report/figure/markup.hpp"
#include "report/trace_facts.hpp"
#include "support/format.hpp"

namespace clinic {
namespace {

using namespace view;

constexpr Room room{panel_width, 0.95 * panel_width, true, true};

/// A JSON list of what `encode` makes of each item.
template <typename Items, typename Encode>
std::string list_of(const Items& items, Encode encode) {
    std::string json = "[";
    for (const auto& item : items) {
        if (json.size() > 1) json += ',';
        json += encode(item);
    }
    return json + "]";
}

/// JSON values that are stored once and named by number. All cells of a row take the same factors
/// from A, and all of a column the same from B, so this keeps the page small.
class Pool {
public:
    std::size_t add(const std::string& json) {
        const auto added = numbers_.emplace(json, values_.size());
        if (added.second) values_.push_back(json);
        return added.first->second;
    }

    [[nodiscard]] std::string json() const {
        return list_of(values_, [](const std::string& value) { return value; });
    }

private:
    std::map<std::string, std::size_t> numbers_;
    std::vector<std::string> values_;
};

std::string value_json(double value) {
    return std::isfinite(value) ? value_text(value) : view::quoted(value_text(value));
}

std::string size_json(const Xyz& size) {
    return sformat("[{},{},{}]", size.x, size.y, size.z);
}

std::string axis_json(const GridAxis& axis) {
    return sformat(R"({{"elements":{},"step":{},"origin":{:g},"size":{:g}}})", axis.elements,
                   axis.step, axis.origin, axis.size);
}

std::string grid_json(const std::string& name, const Grid& grid) {
    return sformat(R"({{"name":{},"rows":{},"cols":{}}})", view::quoted(name), axis_json(grid.rows),
                   axis_json(grid.cols));
}

/// A thread as one number: its place in the whole launch.
std::string thread_json(const Trace& trace, const ThreadId& id) {
    return sformat("{}",
                   flat(id.block, trace.grid) * volume(trace.block) + flat(id.thread, trace.block));
}

/// `[step, row, col, value, misfit]`, then `slot, loader` if it came through shared memory.
std::string factor_json(const Trace& trace, int step, const Factor& factor, bool misfit,
                        Pool& pool) {
    const std::string element =
        factor.element ? sformat("{},{}", factor.element->row, factor.element->col) : "null,null";
    const std::string hop = factor.via ? sformat(",{},{}", pool.add(view::quoted(factor.via->slot)),
                                                 flat(factor.via->loader, trace.block))
                                       : "";
    return sformat("[{},{},{},{:d}{}]", step, element, value_json(factor.value), misfit, hop);
}

/// `[row, col, value, writers, factors of A, factors of B, phrases, lacking]`; the last four are
/// in the pool.
std::string cell_json(const Trace& trace, const CellTrace& cell, Pool& pool) {
    const Review found = review(trace, cell);
    const auto side = [&](Factor Term::*factor, bool Misfit::*misfit) {
        auto next = found.misfits.begin();
        return pool.add(list_of(cell.terms, [&](const Term& term) {
            return factor_json(trace, term.step, term.*factor, (*next++).*misfit, pool);
        }));
    };
    const std::size_t a = side(&Term::a, &Misfit::a);
    const std::size_t b = side(&Term::b, &Misfit::b);
    const std::size_t phrases = pool.add(list_of(review_phrases(cell, found), view::quoted));
    const std::size_t lacking =
        pool.add(list_of(found.lacking, [](std::int64_t i) { return sformat("{}", i); }));
    return sformat(
        "[{},{},{},{},{},{},{},{}]", cell.cell.row, cell.cell.col, value_json(cell.value),
        list_of(cell.writers, [&](const ThreadId& id) { return thread_json(trace, id); }), a, b,
        phrases, lacking);
}

std::string panel_json(const Figure& figure, const Panel& panel, Pool& pool) {
    const Trace& trace = panel.trace;
    const FigureLayout layout = lay_out(figure, trace, room);
    const CellTrace* focus = focus_cell(figure, trace);
    const std::string writers = list_of(trace.patches, [&](const Patch& patch) {
        return patch.writer ? thread_json(trace, *patch.writer) : "-1";
    });
    const std::string cells =
        list_of(trace.cells, [&](const CellTrace& cell) { return cell_json(trace, cell, pool); });
    return sformat(R"({{"label":{},"grid":{},"block":{},"threads":{},"a":{},"b":{},"c":{},)"
                   R"("focus":{},"writers":{},"cells":{}}})",
                   view::quoted(panel.label), size_json(trace.grid), size_json(trace.block),
                   grid_json("", layout.threads), grid_json(trace.a.name, layout.a),
                   grid_json(trace.b.name, layout.b), grid_json(trace.c.name, layout.c),
                   focus == nullptr ? -1 : focus - trace.cells.data(), writers,
                   focus == nullptr ? "[]" : cells);
}

/// What does not depend on the chosen cell. The script fills the two empty groups.
std::string panel_html(const Figure& figure, const Panel& panel) {
    Drawing launch = draw_launch(panel.trace, lay_out(figure, panel.trace, room));
    double height = launch.height + 12;
    std::string notes;
    const Topic topic = topic_of(figure);
    // The matrices do not show what happens on the host.
    if (is_on_host(topic)) {
        const Drawing host = draw_topic(figure, panel, topic);
        notes = sformat("<g transform=\"translate(0 {})\">\n{}{}</g>\n", coordinate(height),
                        host.under, host.over);
        height += host.height + 12;
        std::ranges::copy_if(host.key, std::back_inserter(launch.key),
                             [](const KeyEntry& entry) { return entry.style == "missed"; });
    }
    if (!panel.note.empty() && topic != Topic::trouble) launch.key.push_back({"", panel.note});
    notes += draw_key(launch.key, panel_width, height);
    return sformat(
        "<figure>\n<figcaption>{}</figcaption>\n"
        "<svg viewBox=\"-2 0 {} {}\" tabindex=\"0\" role=\"application\" aria-label=\"{}\">\n"
        "{}<g class=\"under\"></g>\n{}<g class=\"over\"></g>\n{}</svg>\n</figure>\n",
        escaped(threads_text(panel.trace)), panel_width + 4, coordinate(height),
        escaped(panel.label + ": choose a cell with the arrow keys"), launch.under, launch.over,
        notes);
}

/// Fills each `@name@` of the page in one pass, so that what is put in is never searched again.
std::string fill_in(std::string_view page, const std::map<std::string_view, std::string>& parts) {
    std::string result;
    for (std::size_t open = 0; (open = page.find('@')) != std::string_view::npos;) {
        const std::size_t close = page.find('@', open + 1);
        result += page.substr(0, open);
        result += parts.at(page.substr(open + 1, close - open - 1));
        page.remove_prefix(close + 1);
    }
    return result += page;
}

}  // namespace

std::string figure_html(const Figure& figure) {
    Pool pool;
    const std::string data =
        list_of(figure.panels, [&](const Panel& panel) { return panel_json(figure, panel, pool); });
    std::string panels;
    for (const Panel& panel : figure.panels) panels += panel_html(figure, panel);
    return fill_in(asset::page_html,
                   {{"title", escaped(figure.title)},
                    {"style", std::string(asset::figure_css) + asset::page_css},
                    {"patterns", asset::patterns_svg},
                    {"panels", panels},
                    {"data", sformat(R"({{"strayDepth":{},"panels":{},"pool":{}}})", stray_depth,
                                     data, pool.json())},
                    {"script", asset::page_js}});
}

}  // namespace clinic

#include <algorithm>
#include <iterator>
#include <map>
#include <nlohmann/json.hpp>

#include "report/figure/drawing.hpp"
#include "report/figure/figure.hpp"
#include "report/figure/focus_cell.hpp"
#include "report/figure/markup.hpp"
#include "report/trace_facts.hpp"
#include "support/format.hpp"

namespace clinic {
namespace {

using namespace view;
using Json = nlohmann::json;

constexpr Room room{0.95 * panel_width, true, true};

/// A name may hold bytes that are not UTF-8.
std::string dumped(const Json& json) {
    return json.dump(-1, ' ', false, Json::error_handler_t::replace);
}

/// JSON values that are stored once and named by number. All cells of a row take the same factors
/// from A, and all of a column the same from B, so this keeps the page small.
struct Pool {
    Json values = Json::array();
    std::map<std::string, std::size_t> numbers;

    std::size_t add(Json value) {
        const auto [entry, is_new] = numbers.try_emplace(dumped(value), values.size());
        if (is_new) values.push_back(std::move(value));
        return entry->second;
    }
};

Json axis_json(const GridAxis& axis) {
    return {{"elements", axis.elements},
            {"step", axis.step},
            {"origin", axis.origin},
            {"size", axis.size}};
}

Json grid_json(const std::string& name, const Grid& grid) {
    return {{"name", name}, {"rows", axis_json(grid.rows)}, {"cols", axis_json(grid.cols)}};
}

/// For each term `[step, row, col, value, misfit]`, then `slot, loader` if the factor came through
/// shared memory.
Json factors_json(const Trace& trace, const CellTrace& cell, const Review& found,
                  const FactorSide& side, Pool& pool) {
    Json factors = Json::array();
    for (std::size_t i = 0; i < cell.terms.size(); ++i) {
        const Factor& factor = cell.terms[i].*side.factor;
        Json::array_t fields;
        const auto add = [&](const auto&... values) { (fields.emplace_back(values), ...); };
        fields.reserve(7);
        add(cell.terms[i].step);
        factor.element ? add(factor.element->row, factor.element->col) : add(nullptr, nullptr);
        add(value_text(factor.value), found.misfits[i].*side.misfit ? 1 : 0);
        if (const auto& via = factor.via) add(pool.add(via->slot), flat(via->loader, trace.block));
        factors.emplace_back(std::move(fields));
    }
    return factors;
}

/// `[row, col, value, writers, factors of A, factors of B, phrases, lacking]`; the last four are
/// in the pool.
Json cell_json(const Trace& trace, const CellTrace& cell, Pool& pool) {
    const Review found = review(trace, cell);
    Json writers = Json::array();
    for (const ThreadId& id : cell.writers) writers.push_back(thread_number(trace, id));
    return {cell.cell.row,
            cell.cell.col,
            value_text(cell.value),
            writers,
            pool.add(factors_json(trace, cell, found, sides[0], pool)),
            pool.add(factors_json(trace, cell, found, sides[1], pool)),
            pool.add(review_phrases(cell, found)),
            pool.add(found.lacking)};
}

Json panel_json(const Figure& figure, const Panel& panel, Pool& pool) {
    const Trace& trace = panel.trace;
    const FigureLayout layout = lay_out(figure, trace, room);
    const CellTrace* focus = focus_cell(figure, trace);
    Json writers = Json::array();
    for (const Patch& patch : trace.patches)
        writers.push_back(patch.writer ? thread_number(trace, *patch.writer) : -1);
    Json cells = Json::array();
    if (focus != nullptr) {
        for (const CellTrace& cell : trace.cells) cells.push_back(cell_json(trace, cell, pool));
    }
    return {{"label", panel.label},
            {"grid", {trace.grid.x, trace.grid.y, trace.grid.z}},
            {"block", {trace.block.x, trace.block.y, trace.block.z}},
            {"threads", grid_json("", layout.threads)},
            {"a", grid_json(trace.a.name, layout.a)},
            {"b", grid_json(trace.b.name, layout.b)},
            {"c", grid_json(trace.c.name, layout.c)},
            {"focus", focus == nullptr ? -1 : focus - trace.cells.data()},
            {"writers", writers},
            {"cells", cells}};
}

/// What the script reads.
std::string page_data(const Figure& figure) {
    Pool pool;
    Json panels = Json::array();
    for (const Panel& panel : figure.panels) panels.push_back(panel_json(figure, panel, pool));
    return for_script(dumped({{"strayDepth", stray_depth},
                              {"panels", std::move(panels)},
                              {"pool", std::move(pool.values)}}));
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
        notes = host.placed_at(height);
        height += host.height + 12;
        std::ranges::copy_if(host.key, std::back_inserter(launch.key),
                             [](const KeyEntry& entry) { return entry.style == "missed"; });
    }
    if (!panel.note.empty() && topic != Topic::trouble) launch.key.push_back({"", panel.note});
    notes += draw_key(launch.key, height);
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
    std::string panels;
    for (const Panel& panel : figure.panels) panels += panel_html(figure, panel);
    return fill_in(asset::page_html, {{"title", escaped(figure.title)},
                                      {"style", std::string(asset::figure_css) + asset::page_css},
                                      {"patterns", asset::patterns_svg},
                                      {"panels", panels},
                                      {"data", page_data(figure)},
                                      {"script", asset::page_js}});
}

}  // namespace clinic

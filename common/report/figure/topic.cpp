#include "report/figure/topic.hpp"

#include <algorithm>

#include "report/figure/drawing.hpp"
#include "report/figure/focus_cell.hpp"
#include "report/figure/tiling.hpp"
#include "report/trace_facts.hpp"

namespace clinic::view {
namespace {

/// Whether so many boxes have room for their labels in one line of a panel.
bool fits_strip(std::int64_t count) {
    constexpr std::int64_t longest_strip = 13;
    return count > 0 && count <= longest_strip;
}

/// Whether there are so few threads and cells that Topic::stores has room for them.
bool has_few_threads(const Trace& trace) {
    return knows_writers(trace) && fits_strip(volume(trace.grid) * volume(trace.block)) &&
           fits_strip(trace.c.rows * trace.c.cols);
}

/// Whether a cell takes only elements of its own row and column, through shared tiles, in so few
/// steps that Topic::steps has room for them.
bool reads_in_steps(const Trace& trace, const CellTrace& cell) {
    constexpr int most_steps = 8;
    constexpr int most_terms = 128;
    const auto is_own = [&](const Term& term) {
        return is_padding(term) || std::ranges::all_of(sides, [&](const FactorSide& side) {
                   const Factor& factor = term.*side.factor;
                   return factor.via && side.own_k(trace, cell.cell, factor);
               });
    };
    const int steps = cell.terms.empty() ? 0 : cell.terms.back().step + 1;
    return steps > 1 && steps <= most_steps && trace.a.cols <= most_terms &&
           std::ranges::all_of(cell.terms, is_own);
}

std::optional<Topic> topic_on_host(const Panel& panel) {
    const Trace& trace = panel.trace;
    const std::int64_t cells = trace.c.rows * trace.c.cols;
    if (panel.timed_share) return Topic::timer;
    if (panel.trouble) {
        const std::int64_t inputs = trace.a.cols * (trace.a.rows + trace.b.cols);
        const bool fits = panel.file.empty()
                              ? trace.refused && fits_strip(cells)
                              : fits_strip(inputs) && std::ssize(panel.file) <= inputs;
        if (fits) return Topic::trouble;
    } else if (fits_strip(cells) && fits_strip(std::ssize(panel.printed))) {
        return Topic::printed;
    }
    return {};
}

std::optional<Topic> topic_of_writes(const Trace& trace) {
    if (trace.refused) return Topic::blocks;
    const bool collide = trace.suspect && all_patches(trace).contested > 0;
    if (!collide && trace.c.stray_count == 0) return {};
    if (!knows_writers(trace)) return Topic::blocks;
    return has_few_threads(trace) && trace.c.stray_count == 0 ? Topic::stores : Topic::threads;
}

}  // namespace

Topic topic_of(const Figure& figure) {
    const Panel& panel = figure.panels.front();
    const Trace& trace = panel.trace;
    const bool about_a_cell =
        !trace.refused && (figure.cell || (trace.blamed && figure.panels.size() == 1));
    if (!about_a_cell) {
        if (const auto topic = topic_on_host(panel)) return *topic;
        if (const auto topic = topic_of_writes(trace)) return *topic;
    }
    const CellTrace* cell = focus_cell(figure, trace);
    if (cell == nullptr) return Topic::blocks;

    const Review found = review(trace, *cell);
    if (found.foreign > 0) return reads_in_steps(trace, *cell) ? Topic::steps : Topic::terms;
    if (found.compared && found.sum_differs && (panel.wrong || trace.suspect)) return Topic::sum;
    if (figure.cell || trace.a.stray_count + trace.b.stray_count > 0) return Topic::terms;
    if (found.lacking.empty() && all_patches(trace).unwritten > 0) return Topic::blocks;
    return tiles_of(trace, *cell).empty() ? Topic::terms : Topic::tiles;
}

Drawing draw_topic(const Figure& figure, const Panel& panel, Topic topic) {
    const Trace& trace = panel.trace;
    if (topic == Topic::timer) return draw_timer(panel);
    if (topic == Topic::printed) return draw_printed(panel);
    if (topic == Topic::trouble) return draw_trouble(panel);
    // The topic suits the first panel. Another may have nothing of the kind to show.
    const CellTrace* cell = focus_cell(figure, trace);
    if (topic == Topic::blocks || cell == nullptr) return draw_blocks(figure, trace);
    if (topic == Topic::stores && has_few_threads(trace)) return draw_stores(trace);
    if (topic == Topic::stores || topic == Topic::threads)
        return knows_writers(trace) ? draw_threads(figure, trace) : draw_blocks(figure, trace);
    if (topic == Topic::steps && reads_in_steps(trace, *cell)) return draw_steps(trace, *cell);

    const double height = figure.panels.size() == 1 ? 290 : 210;
    const FigureLayout layout = lay_out(figure, trace, {height, false, topic == Topic::tiles});
    if (topic == Topic::tiles) return draw_tiles(trace, layout, *cell);
    return (topic == Topic::sum ? draw_sum : draw_terms)(trace, layout, *cell);
}

}  // namespace clinic::view

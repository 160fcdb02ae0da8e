#include "report/figure/subject.hpp"

#include <algorithm>

#include "report/figure/drawing.hpp"
#include "report/figure/telling_cell.hpp"
#include "report/figure/tiling.hpp"
#include "report/trace_facts.hpp"

namespace clinic::view {
namespace {

bool fits_strip(std::int64_t count) {
    return count > 0 && count <= longest_strip;
}

std::optional<Subject> subject_on_host(const Panel& panel) {
    const Trace& trace = panel.trace;
    const std::int64_t cells = trace.c.rows * trace.c.cols;
    if (panel.timed_share) return Subject::timer;
    if (panel.trouble) {
        const std::int64_t inputs = trace.a.cols * (trace.a.rows + trace.b.cols);
        const bool fits = panel.file.empty()
                              ? trace.refused && fits_strip(cells)
                              : fits_strip(inputs) && std::ssize(panel.file) <= inputs;
        if (fits) return Subject::trouble;
    } else if (fits_strip(cells) && fits_strip(std::ssize(panel.printed))) {
        return Subject::printed;
    }
    return {};
}

std::optional<Subject> subject_of_writes(const Trace& trace) {
    if (trace.refused) return Subject::blocks;
    const bool collide = trace.suspect && all_patches(trace).contested > 0;
    if (!collide && trace.c.stray_count == 0) return {};
    if (!knows_writers(trace)) return Subject::blocks;
    return has_few_threads(trace) && trace.c.stray_count == 0 ? Subject::stores : Subject::threads;
}

}  // namespace

bool has_few_threads(const Trace& trace) {
    return knows_writers(trace) && fits_strip(volume(trace.grid) * volume(trace.block)) &&
           fits_strip(trace.c.rows * trace.c.cols);
}

bool reads_in_steps(const Trace& trace, const CellTrace& cell) {
    constexpr int most_steps = 8;
    constexpr int most_terms = 128;
    const auto is_own = [&](const Term& term) {
        return is_padding(term) || std::ranges::all_of(sides, [&](const Side& side) {
                   const Factor& factor = term.*side.factor;
                   return factor.via && side.own_k(trace, cell.cell, factor);
               });
    };
    const int steps = cell.terms.empty() ? 0 : cell.terms.back().step + 1;
    return steps > 1 && steps <= most_steps && trace.a.cols <= most_terms &&
           std::ranges::all_of(cell.terms, is_own);
}

Subject subject_of(const Figure& figure) {
    const Panel& panel = figure.panels.front();
    const Trace& trace = panel.trace;
    const bool about_a_cell =
        !trace.refused && (figure.cell || (trace.blamed && figure.panels.size() == 1));
    if (!about_a_cell) {
        if (const auto subject = subject_on_host(panel)) return *subject;
        if (const auto subject = subject_of_writes(trace)) return *subject;
    }
    const CellTrace* cell = telling_cell(figure, trace);
    if (cell == nullptr) return Subject::blocks;

    const Review found = review(trace, *cell);
    if (found.foreign > 0) return reads_in_steps(trace, *cell) ? Subject::steps : Subject::terms;
    if (found.compared && found.sum_differs && (panel.wrong || trace.suspect)) return Subject::sum;
    if (figure.cell || trace.a.stray_count + trace.b.stray_count > 0) return Subject::terms;
    if (found.lacking.empty() && all_patches(trace).unwritten > 0) return Subject::blocks;
    return tiles_of(trace, *cell).empty() ? Subject::terms : Subject::tiles;
}

}  // namespace clinic::view

#include "report/figure/focus_cell.hpp"

#include <cstdlib>
#include <tuple>

#include "report/trace_facts.hpp"

namespace clinic::view {
namespace {

std::int64_t distance(const Cell& one, const Cell& other) {
    return std::abs(one.row - other.row) + std::abs(one.col - other.col);
}

/// The followed cell for which `merit` is greatest.
template <typename Merit>
const CellTrace* best_cell(const Trace& trace, Merit merit) {
    const CellTrace* best = nullptr;
    decltype(merit(*best)) most{};
    for (const CellTrace& cell : trace.cells) {
        const auto value = merit(cell);
        if (best != nullptr && value <= most) continue;
        best = &cell;
        most = value;
    }
    return best;
}

/// Wrong terms show more than a cell with none, and most where they change its value.
const CellTrace* best_example(const Trace& trace, const Trace& fixed) {
    const Cell well_inside{trace.c.rows * 2 / 5, trace.c.cols * 2 / 5};
    return best_cell(trace, [&](const CellTrace& cell) {
        const Review found = review(trace, cell);
        const bool wrong_terms = found.foreign > 0 || !found.lacking.empty();
        const CellTrace* right = wrong_terms ? followed(fixed, cell.cell) : nullptr;
        return std::tuple(wrong_terms, right != nullptr && right->value != cell.value,
                          found.sum_differs, cell.writers.size() > 1, !cell.writers.empty(),
                          -distance(cell.cell, well_inside));
    });
}

}  // namespace

const CellTrace* focus_cell(const Figure& figure, const Trace& trace) {
    const Trace& last = figure.panels.back().trace;
    std::optional<Cell> wanted = figure.cell;
    if (!wanted && figure.panels.size() == 1) wanted = trace.blamed;
    for (const Panel& panel : figure.panels) {
        const CellTrace* best = wanted ? nullptr : best_example(panel.trace, last);
        if (best != nullptr) wanted = best->cell;
    }
    if (!wanted || trace.refused) return nullptr;
    return best_cell(trace, [&](const CellTrace& cell) { return -distance(cell.cell, *wanted); });
}

}  // namespace clinic::view

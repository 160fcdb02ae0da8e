#include "checker/product/evidence.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "checker/findings/findings.hpp"
#include "checker/product/fragment_slips.hpp"

namespace clinic::checker {
namespace {

/// Whether the cell's terms add up as they should on the present inputs, before any rounding.
bool has_right_value(const Probe& probe, const Mismatch& mismatch) {
    double sum = 0;
    for (const auto& [pair, weight] : mismatch.found.terms)
        sum += weight / mismatch.scale * probe.a.get(pair.first) * probe.b.get(pair.second);
    const TermSum should =
        Evaluator(mismatch.form, probe.a, probe.b)(mismatch.cell).value_or(TermSum{});
    return std::abs(sum - should.sum) <= 1e-9 * should.magnitude;
}

}  // namespace

Mismatch find_mismatch(Probe& probe, const std::vector<DenseForm>& dense) {
    // A cell off the diagonal and off the edges tells the ways of storing a matrix apart.
    const std::int64_t off_diagonal =
        cells_of(probe.sample)[probe.sample.size() * 5 / 8 + (probe.sample.size() > 8 ? 1 : 0)];
    const FoundTerms found = find_terms(probe, off_diagonal);
    const Terms& terms = found.terms;
    const std::vector<Pair> has = pairs_of(terms);
    Mismatch best;
    if (!terms.empty()) {
        best.scale = std::min_element(terms.begin(), terms.end(), [](const auto& x, const auto& y) {
                         return std::abs(x.second) < std::abs(y.second);
                     })->second;
        // A few terms that each count several times, k in all, are repeats and no scaled product.
        const double count = best.scale * static_cast<double>(terms.size());
        if (std::abs(count / static_cast<double>(dense.front().k) - 1) < 1e-4) best.scale = 1;
    }

    probe.randomize();
    const Sample& values = probe.sample;
    double best_score = -1;
    for (const DenseForm& form : dense) {
        std::vector<std::int64_t> wrong = probe.differences(form, best.scale, values);
        const std::vector<Pair> should = form.terms_of(off_diagonal);
        const double right_share =
            1 - static_cast<double>(wrong.size()) / static_cast<double>(values.size());
        const double score =
            right_share + overlap(has, should, true) + overlap(has, should, false) +
            (probe.context.spec ? 0 : support_from_fragments(form, off_diagonal, found));
        // Most programs mean the first, plain form: another must fit clearly better.
        if (wrong.empty() || score < best_score + 0.5) continue;
        best_score = score;
        best.form = form;
        // Small sums are right by chance in a few cells.
        best.right_cells =
            probe.narrowest && right_share < 0.125 ? 0 : values.size() - wrong.size();
        best.wrong_cells = std::move(wrong);
    }
    if (best.wrong_cells.empty()) throw CannotTell();

    best.cell = best.wrong_cells.front();
    best.found = find_terms(probe, best.cell);
    best.most_terms = std::max(std::ssize(terms), std::ssize(best.found.terms));
    best.path = probe.follow(best.cell);
    if (const auto& feeds = best.found.feeds)
        best.path.sums_from_shared = (*feeds)[0].array != nullptr || (*feeds)[1].array != nullptr;
    const Path& path = best.path;
    // Terms that a cell merely lacks may have been left with another thread.
    const bool lacks = only_lacks_terms(best);
    const auto is_loaded = [&](const Pair& pair) {
        const std::array<Elements, 2>& loaded =
            path.sums_from_shared || lacks ? path.read : path.own;
        return std::ranges::binary_search(loaded[0], pair.first) &&
               std::ranges::binary_search(loaded[1], pair.second);
    };
    const std::vector<Pair> should = best.form.terms_of(best.cell);
    best.loads_all = std::all_of(should.begin(), should.end(), is_loaded);
    probe.restore();
    Sample own = probe.run();
    if (!own.contains(best.cell)) own[best.cell] = probe.run_cell(best.cell);
    best.hidden = probe.agrees(best.form, best.scale, own) &&
                  (!probe.narrowest || has_right_value(probe, best));
    return best;
}

bool only_lacks_terms(const Mismatch& mismatch) {
    const std::vector<Pair> should = mismatch.form.terms_of(mismatch.cell);
    return std::all_of(mismatch.found.terms.begin(), mismatch.found.terms.end(),
                       [&](const auto& term) {
                           return std::binary_search(should.begin(), should.end(), term.first) &&
                                  std::abs(term.second / mismatch.scale - 1) < 1e-3;
                       });
}

Finding slip_at(const sim::Place& place, std::string message, std::string advice,
                std::string lesson) {
    Finding finding = error_at(place, "wrong-product", std::move(message));
    finding.advice = std::move(advice);
    finding.lesson = std::move(lesson);
    return finding;
}

}  // namespace clinic::checker

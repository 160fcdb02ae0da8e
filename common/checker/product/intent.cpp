#include "checker/product/intent.hpp"

#include <algorithm>

#include "checker/arithmetic/form_classes.hpp"
#include "checker/product/terms.hpp"

namespace clinic::checker {
namespace {

/// Whether the range of k moves with the diagonal, as it does in a triangular or a banded matrix.
bool follows_diagonal(Probe& probe, const Mismatch& mismatch) {
    const std::int64_t other = mismatch.wrong_cells[mismatch.wrong_cells.size() / 2];
    const std::optional<Pair> range =
        range_on_diagonal(mismatch.form, other, find_terms(probe, other).terms);
    const std::optional<Pair> first =
        range_on_diagonal(mismatch.form, mismatch.cell, mismatch.found.terms);
    return range && (mismatch.found.terms.empty() || (first && first != range));
}

/// Whether each term is right, but for taking an element of a square matrix from its mirror image.
bool mirrors_elements(const Probe& probe, const Mismatch& mismatch) {
    const std::int64_t k = mismatch.form.k;
    const auto mirror = [&](std::int64_t index, const Numbers& input) {
        return input.size() == k * k ? index % k * k + index / k : index;
    };
    const Terms& terms = mismatch.found.terms;
    const std::vector<Pair> should = mismatch.form.terms_of(mismatch.cell);
    return terms.size() == should.size() &&
           std::all_of(should.begin(), should.end(), [&](const Pair& pair) {
               return terms.contains(pair) ||
                      terms.contains({mirror(pair.first, probe.a), pair.second}) ||
                      terms.contains({pair.first, mirror(pair.second, probe.b)});
           });
}

/// Whether a cell's blocks read no more than one triangle of a square input.
bool reads_one_triangle(Probe& probe, std::int64_t cell, std::int64_t k) {
    const Path& path = probe.follow(cell);
    const auto is_half = [&](const Elements& elements, const Numbers& input) {
        const auto on_side = [&](int sign) {
            return std::all_of(elements.begin(), elements.end(),
                               [&](std::int64_t i) { return sign * (i / k - i % k) >= 0; });
        };
        return input.size() == k * k && (on_side(1) || on_side(-1));
    };
    return is_half(path.read[0], probe.a) || is_half(path.read[1], probe.b);
}

}  // namespace

bool was_meant(const Probe& probe, const Mismatch& mismatch) {
    if (mismatch.right_cells > 0) return true;
    const auto [m, n, k] = mismatch.form.shape;
    const sim::Launch& launch = probe.launch;
    const bool sizes_passed =
        launch.integers.empty() || times_passed(launch, k) + (m > 1 ? times_passed(launch, m) : 0) +
                                           (n > 1 ? times_passed(launch, n) : 0) >
                                       0;
    // A convolution has far more terms than the product that its buffers' sizes happen to fit.
    return (sizes_passed || launch.tensor) && mismatch.most_terms <= 2 * k &&
           (mismatch.most_terms > 1 || only_lacks_terms(mismatch));
}

bool exploits_structure(Probe& probe, const Mismatch& mismatch) {
    const DenseForm& form = mismatch.form;
    if (!only_lacks_terms(mismatch))
        return mirrors_elements(probe, mismatch) &&
               reads_one_triangle(probe, mismatch.cell, form.k);
    if (mismatch.found.terms.empty() &&
        is_triangle(form, Cells(mismatch.wrong_cells), std::ssize(probe.sample)))
        return true;
    if (follows_diagonal(probe, mismatch)) return true;

    // Inputs that are zero throughout hide any slip, and say nothing of what was meant.
    probe.restore();
    const Sample own = probe.run();
    return mismatch.hidden &&
           std::any_of(own.begin(), own.end(), [](const auto& cell) { return cell.second != 0; });
}

bool ends_in_padding(Probe& probe, const Form& form) {
    const std::vector<Pair> terms = form.terms_of(probe.cells.back());
    const auto is_padded = [&](bool first_input) {
        const ProbeInput& input = first_input ? probe.a : probe.b;
        const Elements used = elements_of(terms, first_input);
        std::int64_t end = input.size();
        while (end > 0 && input.get(end - 1) == 0) --end;
        // Where the terms are zeros as well, the zeros after them say nothing.
        return used.back() + 1 < input.size() && used.front() < end && end <= used.back() + 1;
    };
    probe.restore();
    const bool padded = !terms.empty() && is_padded(true) && is_padded(false);
    probe.randomize();
    return padded;
}

}  // namespace clinic::checker

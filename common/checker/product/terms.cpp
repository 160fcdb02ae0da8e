#include "checker/product/terms.hpp"

#include <limits>

#include "checker/arithmetic/form_fitting.hpp"
#include "checker/product/provenance.hpp"
#include "checker/shadow/writers.hpp"

namespace clinic::checker {
namespace {

/// One cell of a launch.
class ReplayedCell final : public CellOracle {
public:
    ReplayedCell(Probe& probe, std::int64_t cell) : probe_(probe), cell_(cell) {}

    void assign(std::size_t factor, Values values) override {
        input(factor).assign(std::move(values));
    }
    [[nodiscard]] double get(std::size_t factor, std::int64_t index) const override {
        return input(factor).get(index);
    }
    double run() override { return probe_.run_cell(cell_); }
    [[nodiscard]] std::uint64_t spent() const override { return probe_.spent(); }

private:
    [[nodiscard]] const ProbeInput& input(std::size_t factor) const {
        return factor == 0 ? probe_.a : probe_.b;
    }

    Probe& probe_;
    std::int64_t cell_;
};

/// The pairs that a cell's thread loads, or nothing if they do not make the cell's value.
Terms loaded_terms(Probe& probe, std::int64_t cell) {
    probe.narrowest ? probe.randomize() : probe.randomize(1000);
    const double value = probe.run_cell(cell);
    // With every buffer as one long row, a column is an index.
    const auto flat = [](const Numbers& numbers) {
        return MatrixView{numbers, numbers.size(), numbers.size()};
    };
    std::vector<CellTrace> traced{{{0, cell}, {ThreadId{}}, value, {}}};
    recover_terms(probe.launch, {flat(probe.a), flat(probe.b), flat(probe.c)}, traced);

    Terms terms;
    TermSum expected;
    for (const Term& term : traced[0].terms) {
        if (!term.a.element || !term.b.element) continue;
        ++terms[{term.a.element->col, term.b.element->col}];
        expected.sum += term.a.value * term.b.value;
    }
    expected.magnitude = expected.sum;
    return probe.tolerance().accepts(value, expected, 1, std::ssize(terms)) ? terms : Terms{};
}

std::optional<FoundTerms> tensor_terms(Probe& probe, std::int64_t cell) {
    if (!probe.launch.tensor || !knows_writers_of(probe.c, cell)) return std::nullopt;
    std::vector<Numbers> inputs{probe.a, probe.b};
    inputs.insert(inputs.end(), probe.others.begin(), probe.others.end());
    const std::optional<TensorSum> sum =
        follow_tensor_sums(probe.launch, inputs, probe.c, {cell})[0];
    if (!sum) return std::nullopt;
    FoundTerms found{{}, sum->feeds};
    for (const auto& [factors, stage] : sum->terms) {
        const auto& [a, b] = factors;
        if (a.is_zero || b.is_zero) continue;
        if (a.origin == 0 || b.origin == 0) return std::nullopt;
        found.terms[{probe.a.index_of(a.origin), probe.b.index_of(b.origin)}] += sum->scale;
    }
    return found;
}

FoundTerms search_terms(Probe& probe, std::int64_t cell, int most_rounds) {
    if (std::optional<FoundTerms> found = tensor_terms(probe, cell)) return *found;
    if (probe.a.region == probe.b.region) return {{loaded_terms(probe, cell)}};
    // Enough for a few dozen breaks in a small product, and a few in a large one.
    const std::uint64_t most_accesses = probe.launch.sample.empty() ? 60'000'000 : 10'000'000;
    ReplayedCell oracle(probe, cell);
    return {test_groups(oracle, {probe.sources_of(cell), probe.tolerance(), probe.largest_input(),
                                 most_rounds, most_accesses})};
}

}  // namespace

FoundTerms find_terms(Probe& probe, std::int64_t cell) {
    return search_terms(probe, cell, std::numeric_limits<int>::max());
}

bool loads_add_up(Probe& probe) {
    const Elements cells = cells_of(probe.sample);
    return !loaded_terms(probe, cells[cells.size() / 3]).empty() &&
           !loaded_terms(probe, cells.back()).empty();
}

std::optional<std::pair<Form, double>> fit_form(Probe& probe) {
    const Cells& cells = probe.cells;
    // Even steps take three rounds to find: the first term, the second, and the end.
    const FoundTerms first = search_terms(probe, cells.front(), 3);
    std::optional<Form> form = form_of(first, cells.front());
    if (!form) return std::nullopt;
    const double scale = first.terms.begin()->second;

    CellQuestions questions;
    questions.first_terms = [&](std::int64_t cell) { return search_terms(probe, cell, 1).terms; };
    questions.agrees = [&](const Form& fitted, std::int64_t cell) {
        probe.randomize();
        const double value =
            probe.sample.contains(cell) ? probe.sample[cell] : probe.run_cell(cell);
        if (!probe.agrees(fitted, scale, {{cell, value}})) return false;
        if (!probe.narrowest) return true;
        // A small sum is right by chance now and then.
        probe.fill(probe.a, 3);
        return probe.agrees(fitted, scale, {{cell, probe.run_cell(cell)}});
    };
    if (!probe.launch.sample.empty()) questions.likely_lengths = probe.launch.integers;
    form = fit_axes(*form, cells, questions);
    if (!form) return std::nullopt;
    probe.randomize();
    if (!probe.agrees(*form, scale, probe.sample)) return std::nullopt;
    return std::pair(*form, scale);
}

}  // namespace clinic::checker

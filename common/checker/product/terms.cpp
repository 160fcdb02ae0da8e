#include "checker/product/terms.hpp"

#include <limits>

#include "checker/arithmetic/form_fitting.hpp"
#include "checker/product/load_flow.hpp"
#include "checker/product/tensor_flow.hpp"
#include "checker/shadow/writers.hpp"

namespace clinic::checker {
namespace {

/// One cell of a launch.
class ReplayedCell final : public CellOracle {
public:
    ReplayedCell(Probe& probe, std::int64_t cell) : probe_(probe), cell_(cell) {}

    void assign(std::size_t factor, Values values) override {
        probe_.factor(factor).assign(std::move(values));
    }
    [[nodiscard]] double get(std::size_t factor, std::int64_t index) const override {
        return probe_.factor(factor).get(index);
    }
    double run() override { return probe_.run_cell(cell_); }
    [[nodiscard]] std::uint64_t spent() const override { return probe_.spent(); }

private:
    Probe& probe_;
    std::int64_t cell_;
};

/// The terms that follow_sums() gives a cell, if they can be relied on.
std::optional<FoundTerms> followed_terms(Probe& probe, std::int64_t cell) {
    if (!knows_writers_of(probe.c, cell)) throw CannotTell();
    const bool exact = probe.launch.tensor.has_value();
    if (!exact) probe.narrowest ? probe.randomize() : probe.randomize(1000);
    const double value = exact ? 0 : probe.run_cell(cell);
    // The shape is not known yet, so each buffer is one long row.
    const auto flat = [](const Numbers& numbers) {
        return MatrixView{numbers, numbers.size(), numbers.size()};
    };
    const FollowedSums sums =
        follow_sums(probe.launch, {flat(probe.a), flat(probe.b), flat(probe.c)},
                    {probe.others.begin(), probe.others.end()}, {{cell, value}});
    if (sums.empty()) return std::nullopt;

    const FollowedSum& sum = sums.at(cell);
    FoundTerms found{{}, sum.feeds};
    TermSum expected;
    for (const FollowedTerm& term : sum.terms) {
        const auto& [a, b] = term.factors;
        if (a.origin != 0 && b.origin != 0) {
            found.terms[{probe.a.index_of(a.origin), probe.b.index_of(b.origin)}] += sum.scale;
            expected.add(a.value * b.value);
        } else if (exact && !a.is_zero && !b.is_zero) {
            return std::nullopt;
        }
    }
    if (!exact && !probe.tolerance().accepts(value, expected, 1, std::ssize(found.terms)))
        return std::nullopt;
    return found;
}

FoundTerms search_terms(Probe& probe, std::int64_t cell, int most_rounds) {
    if (probe.a.region == probe.b.region) return followed_terms(probe, cell).value_or(FoundTerms{});
    if (const auto found = probe.launch.tensor ? followed_terms(probe, cell) : std::nullopt)
        return *found;
    // Enough for a few dozen breaks in a small product, and a few in a large one.
    const std::uint64_t most_accesses = probe.launch.sample.empty() ? 60'000'000 : 10'000'000;
    ReplayedCell oracle(probe, cell);
    return {test_groups(oracle, {probe.sources_of(cell), probe.tolerance(), probe.largest_input(),
                                 most_rounds, most_accesses})};
}

}  // namespace

FollowedSums follow_sums(sim::Launch& launch, const Operands& operands,
                         const std::vector<Numbers>& others, const Sample& cells) {
    const Numbers& output = operands.c.numbers;
    std::map<std::vector<std::uint64_t>, Sample> by_blocks;
    for (const auto& cell : cells) by_blocks[blocks_writing(output, {cell.first})].insert(cell);
    std::vector<Numbers> inputs{operands.a.numbers, operands.b.numbers};
    inputs.insert(inputs.end(), others.begin(), others.end());

    FollowedSums sums;
    for (const auto& [blocks, group] : by_blocks) {
        sums.merge(launch.tensor ? follow_tensor_sums(launch, inputs, output, cells_of(group))
                                 : follow_loads(launch, operands, group));
    }
    return sums;
}

FoundTerms find_terms(Probe& probe, std::int64_t cell) {
    return search_terms(probe, cell, std::numeric_limits<int>::max());
}

bool loads_add_up(Probe& probe) {
    const Elements cells = cells_of(probe.sample);
    return !find_terms(probe, cells[cells.size() / 3]).terms.empty() &&
           !find_terms(probe, cells.back()).terms.empty();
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
        // A small sum is often right by chance. One term alone is not, if it has two inputs.
        if (const auto term = fitted.start_of(cell); term && probe.a.region != probe.b.region) {
            probe.isolate_term(*term);
        } else {
            probe.fill(probe.a, 3);
        }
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

#include "checker/product/terms.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <set>

#include "checker/product/provenance.hpp"
#include "checker/shadow/writers.hpp"

namespace clinic::checker {
namespace {

/// The first number from `low` up to `high` that passes a test which, once true, stays true.
template <typename Test>
std::size_t bisect(std::size_t low, std::size_t high, Test test) {
    while (low < high) {
        const std::size_t middle = low + (high - low) / 2;
        if (test(middle)) {
            high = middle;
        } else {
            low = middle + 1;
        }
    }
    return low;
}

/// As bisect(), for an answer that is likely to be close to `low`.
template <typename Test>
std::size_t bisect_near(std::size_t low, std::size_t high, Test test) {
    const std::size_t near = std::min(high, low + 15);
    return near == high || test(near) ? bisect(low, near, test) : bisect(near + 1, high, test);
}

/// The only elements of an input that a cell can depend on.
struct Candidates {
    Input input;
    std::uint64_t seed;
    std::uint64_t largest;
    Elements elements;

    /// Makes those from `begin` to before `end` random, and the rest zero.
    void light(std::size_t begin, std::size_t end) const {
        if (begin == end) return input.clear();
        input.assign([seed = seed, largest = largest, low = elements[begin],
                      high = elements[end - 1]](std::int64_t i) {
            return i >= low && i <= high ? random_number(seed, i, largest) : 0;
        });
    }

    [[nodiscard]] bool has(std::int64_t element) const {
        return std::binary_search(elements.begin(), elements.end(), element);
    }
};

class Search {
public:
    Search(Probe& probe, std::int64_t cell)
        : probe_(probe),
          cell_(cell),
          a_{probe.a, 4, probe.largest_input(), probe.sources_of(cell)[0]},
          b_{probe.b, 5, probe.largest_input(), probe.sources_of(cell)[1]} {}

    /// Each round finds one term, or one end of a run of terms.
    FoundTerms run(int most_rounds) {
        // Enough for a few dozen breaks in a small product, and a few in a large one.
        const std::uint64_t most_accesses = probe_.launch.sample.empty() ? 60'000'000 : 10'000'000;
        constexpr int fewest_rounds = 4;
        const std::uint64_t start = probe_.spent();
        const std::size_t a_end = a_.elements.size();
        const std::size_t b_end = b_.elements.size();
        if (a_end == 0 || b_end == 0) return {};
        std::size_t from = 0;
        for (int round = 0; is_surprising(from, a_end, 0, b_end); ++round) {
            if (round == most_rounds) return {terms_, false};
            from = bisect_near(from, a_end - 1,
                               [&](std::size_t i) { return is_surprising(from, i + 1, 0, b_end); });
            const std::size_t j = bisect_near(0, b_end - 1, [&](std::size_t last) {
                return is_surprising(from, from + 1, 0, last + 1);
            });
            learn(from, j);
            if (round >= fewest_rounds && probe_.spent() - start > most_accesses) {
                drop_guesses_from({a_.elements[from], b_.elements[j] + 1});
                return {terms_, false};
            }
        }
        return {terms_, true};
    }

private:
    /// Whether, with only these ranges non-zero, the cell differs from the terms known or guessed.
    bool is_surprising(std::size_t a_begin, std::size_t a_end, std::size_t b_begin,
                       std::size_t b_end) {
        a_.light(a_begin, a_end);
        b_.light(b_begin, b_end);
        if (probe_.narrowest) cancel_known_terms();
        Expected expected;
        for (const auto& [pair, weight] : terms_) {
            const double term = weight * probe_.a.get(pair.first) * probe_.b.get(pair.second);
            expected.sum += term;
            expected.magnitude += std::abs(term);
        }
        return !probe_.is_close(probe_.run_cell(cell_), expected, 1, std::ssize(terms_));
    }

    /// Beside thousands of terms, a short float has no digit left for one more. So elements of `a`
    /// change their sign such that the sum of the known terms stays small, and not negative.
    void cancel_known_terms() {
        Elements negated;
        double sum = 0;
        for (auto term = terms_.begin(); term != terms_.end();) {
            const std::int64_t element = term->first.first;
            double share = 0;
            for (; term != terms_.end() && term->first.first == element; ++term)
                share += term->second * probe_.a.get(element) * probe_.b.get(term->first.second);
            const bool negate = share != 0 && std::abs(sum) >= std::abs(share);
            if (negate) negated.push_back(element);
            sum += negate ? -share : share;
        }
        probe_.a.assign([negated, values = probe_.a.values()](std::int64_t i) {
            return std::ranges::binary_search(negated, i) ? -values(i) : values(i);
        });
    }

    void drop_guesses_from(const Pair& pair) {
        for (auto guess = guesses_.lower_bound(pair); guess != guesses_.end();
             guess = guesses_.erase(guess))
            terms_.erase(*guess);
    }

    /// Measures one term's weight, and guesses that the last two terms' step goes on.
    void learn(std::size_t i, std::size_t j) {
        const Pair pair{a_.elements[i], b_.elements[j]};
        a_.light(i, i + 1);
        b_.light(j, j + 1);
        // The result's rounding must not make equal weights differ.
        if (probe_.narrowest) probe_.light_term(pair);
        const double weight =
            probe_.run_cell(cell_) / (probe_.a.get(pair.first) * probe_.b.get(pair.second));
        drop_guesses_from(pair);
        terms_.erase(pair);
        if (weight == 0) return;

        const auto term = terms_.emplace(pair, weight).first;
        if (term == terms_.begin()) return;
        const Pair step{pair.first - std::prev(term)->first.first,
                        pair.second - std::prev(term)->first.second};
        for (Pair next = pair;
             a_.has(next.first += step.first) && b_.has(next.second += step.second);) {
            if (terms_.emplace(next, weight).second) guesses_.insert(next);
        }
    }

    Probe& probe_;
    std::int64_t cell_;
    Candidates a_;
    Candidates b_;
    Terms terms_;
    std::set<Pair> guesses_;
};

/// A form of one cell, if its terms step evenly and weigh the same.
std::optional<Form> form_of(const FoundTerms& found, std::int64_t cell) {
    if (!found.complete || found.terms.empty()) return std::nullopt;
    Form form;
    form.first_cell = cell;
    form.first_term = found.terms.begin()->first;
    form.k = std::ssize(found.terms);
    if (form.k > 1) {
        const Pair& second = std::next(found.terms.begin())->first;
        form.step = {second.first - form.first_term.first, second.second - form.first_term.second};
    }
    const double weight = found.terms.begin()->second;
    for (const Pair& pair : form.terms_of(cell)) {
        const auto term = found.terms.find(pair);
        if (term == found.terms.end() || std::abs(term->second / weight - 1) > 1e-4)
            return std::nullopt;
    }
    return form;
}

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
    Expected expected;
    for (const Term& term : traced[0].terms) {
        if (!term.a.element || !term.b.element) continue;
        ++terms[{term.a.element->col, term.b.element->col}];
        expected.sum += term.a.value * term.b.value;
    }
    expected.magnitude = expected.sum;
    return probe.is_close(value, expected, 1, std::ssize(terms)) ? terms : Terms{};
}

std::optional<FoundTerms> tensor_terms(Probe& probe, std::int64_t cell) {
    if (!probe.launch.tensor || !knows_writers_of(probe.c, cell)) return std::nullopt;
    std::vector<Numbers> inputs{probe.a, probe.b};
    inputs.insert(inputs.end(), probe.others.begin(), probe.others.end());
    const std::optional<TensorSum> sum =
        follow_tensor_sums(probe.launch, inputs, probe.c, {cell})[0];
    if (!sum) return std::nullopt;
    FoundTerms found{{}, true, sum->feeds};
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
    if (probe.a.region == probe.b.region) return {loaded_terms(probe, cell), true};
    return Search(probe, cell).run(most_rounds);
}

/// The first step along an axis at which its pattern breaks, or else `most`. Each test may replay a
/// block, so in a large launch the likely lengths are tried first.
template <typename Test>
std::int64_t length_of_axis(const sim::Launch& launch, std::int64_t most, Test breaks) {
    if (!launch.sample.empty()) {
        std::vector<std::int64_t> likely{most, std::llround(std::sqrt(most))};
        likely.insert(likely.end(), launch.integers.begin(), launch.integers.end());
        for (const std::int64_t length : likely) {
            if (length > 1 && length <= most && (length == most || breaks(length)) &&
                !breaks(length - 1))
                return length;
        }
    }
    return static_cast<std::int64_t>(bisect(2, most, breaks));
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

    // Columns, rows and one level of batches. A fourth axis is the mark of tiles put in wrong
    // places.
    constexpr std::size_t most_axes = 3;
    for (std::int64_t covered = 1; covered < cells.size(); covered *= form->axes.back().count) {
        const Terms next = search_terms(probe, cells[covered], 1).terms;
        if (form->axes.size() == most_axes || next.empty()) return std::nullopt;
        const auto [a_start, b_start] = next.begin()->first;
        const std::int64_t most = (cells.size() + covered - 1) / covered;
        form->axes.push_back({most, cells[covered] - cells.front(),
                              a_start - form->first_term.first, b_start - form->first_term.second});

        probe.randomize();
        const auto breaks = [&](std::int64_t steps) {
            const std::int64_t cell = cells[steps * covered];
            if (cell != cells.front() + steps * form->axes.back().c) return true;
            const double value =
                probe.sample.contains(cell) ? probe.sample[cell] : probe.run_cell(cell);
            if (!probe.agrees(*form, scale, {{cell, value}})) return true;
            if (!probe.narrowest) return false;
            // A small sum is right by chance now and then.
            probe.fill(probe.a, 3);
            const bool agrees = probe.agrees(*form, scale, {{cell, probe.run_cell(cell)}});
            probe.randomize();
            return !agrees;
        };
        form->axes.back().count = length_of_axis(probe.launch, most, breaks);
    }
    probe.randomize();
    if (!probe.agrees(*form, scale, probe.sample)) return std::nullopt;
    return std::pair(*form, scale);
}

}  // namespace clinic::checker

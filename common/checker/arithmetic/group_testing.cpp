#include "checker/arithmetic/group_testing.hpp"

#include <algorithm>
#include <cmath>
#include <set>

#include "checker/arithmetic/bisect.hpp"

namespace clinic::checker {
namespace {

class TermSearch {
public:
    TermSearch(CellOracle& cell, const TermQuery& query)
        : cell_(cell), query_(query), a_(query.candidates[0]), b_(query.candidates[1]) {}

    TermSearchResult run() {
        constexpr int fewest_rounds = 4;
        const std::uint64_t start = cell_.spent();
        const std::size_t a_end = a_.size();
        const std::size_t b_end = b_.size();
        if (a_end == 0 || b_end == 0) return {};
        std::size_t from = 0;
        for (int round = 0; has_residual(from, a_end, 0, b_end); ++round) {
            if (round == query_.most_rounds) return {terms_, false};
            from = bisect_near(from, a_end - 1,
                               [&](std::size_t i) { return has_residual(from, i + 1, 0, b_end); });
            const std::size_t j = bisect_near(0, b_end - 1, [&](std::size_t last) {
                return has_residual(from, from + 1, 0, last + 1);
            });
            learn(from, j);
            if (round >= fewest_rounds && cell_.spent() - start > query_.budget) {
                drop_guesses_from({a_[from], b_[j] + 1});
                return {terms_, false};
            }
        }
        return {terms_, true};
    }

private:
    /// Random numbers for a factor's candidates from `begin` to before `end`, and 0 for the rest.
    [[nodiscard]] CellOracle::Values values_in(std::size_t factor, std::size_t begin,
                                               std::size_t end) const {
        const Elements& elements = query_.candidates[factor];
        return [seed = 4 + factor, largest = query_.largest_input, low = elements[begin],
                high = elements[end - 1]](std::int64_t i) {
            return i >= low && i <= high ? random_number(seed, i, largest) : 0;
        };
    }

    void select(std::size_t factor, std::size_t begin, std::size_t end) {
        cell_.assign(factor, values_in(factor, begin, end));
    }

    /// Whether, with only these ranges non-zero, the cell differs from the terms known or guessed.
    bool has_residual(std::size_t a_begin, std::size_t a_end, std::size_t b_begin,
                      std::size_t b_end) {
        select(0, a_begin, a_end);
        select(1, b_begin, b_end);
        if (query_.tolerance.narrowest) cancel_known_terms(values_in(0, a_begin, a_end));
        TermSum expected;
        for (const auto& [pair, weight] : terms_)
            expected.add(weight * cell_.get(0, pair.first) * cell_.get(1, pair.second));
        return !query_.tolerance.accepts(cell_.run(), expected, 1, std::ssize(terms_));
    }

    /// Beside thousands of terms, a short float has no digit left for one more. So elements of `a`
    /// change their sign such that the sum of the known terms stays small, and not negative.
    void cancel_known_terms(const CellOracle::Values& values) {
        Elements negated;
        double sum = 0;
        for (auto term = terms_.begin(); term != terms_.end();) {
            const std::int64_t element = term->first.first;
            double share = 0;
            for (; term != terms_.end() && term->first.first == element; ++term)
                share += term->second * cell_.get(0, element) * cell_.get(1, term->first.second);
            const bool negate = share != 0 && std::abs(sum) >= std::abs(share);
            if (negate) negated.push_back(element);
            sum += negate ? -share : share;
        }
        cell_.assign(0, [negated, values](std::int64_t i) {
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
        const Pair pair{a_[i], b_[j]};
        select(0, i, i + 1);
        select(1, j, j + 1);
        // The result's rounding must not make equal weights differ.
        if (query_.tolerance.narrowest) {
            cell_.assign(0, [=](std::int64_t index) { return index == pair.first ? 1 : 0; });
            cell_.assign(1, [=](std::int64_t index) { return index == pair.second ? 1 : 0; });
        }
        const double weight = cell_.run() / (cell_.get(0, pair.first) * cell_.get(1, pair.second));
        drop_guesses_from(pair);
        terms_.erase(pair);
        if (weight == 0) return;

        const auto term = terms_.emplace(pair, weight).first;
        if (term == terms_.begin()) return;
        const Pair step{pair.first - std::prev(term)->first.first,
                        pair.second - std::prev(term)->first.second};
        for (Pair next = pair; std::ranges::binary_search(a_, next.first += step.first) &&
                               std::ranges::binary_search(b_, next.second += step.second);) {
            if (terms_.emplace(next, weight).second) guesses_.insert(next);
        }
    }

    CellOracle& cell_;
    const TermQuery& query_;
    const Elements& a_;
    const Elements& b_;
    Terms terms_;
    std::set<Pair> guesses_;
};

}  // namespace

TermSearchResult test_groups(CellOracle& cell, const TermQuery& query) {
    return TermSearch(cell, query).run();
}

}  // namespace clinic::checker

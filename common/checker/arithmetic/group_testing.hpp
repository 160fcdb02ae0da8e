/// @file
/// Finds which products a number is the sum of, by choosing the factors and looking at the number.
#pragma once

#include <array>
#include <functional>
#include <limits>

#include "checker/arithmetic/form.hpp"

namespace clinic::checker {

/// One cell, as a function of two factors: 0 is `a`, and 1 is `b`.
class CellOracle {
public:
    /// The value of the element at an index.
    using Values = std::function<double(std::int64_t index)>;

    virtual ~CellOracle() = default;
    /// Gives a factor these values.
    virtual void assign(std::size_t factor, Values values) = 0;
    /// An element of a factor, as its type holds it.
    [[nodiscard]] virtual double get(std::size_t factor, std::int64_t index) const = 0;
    /// The cell's value for the factors as they are.
    virtual double run() = 0;
    /// What all runs have cost so far.
    [[nodiscard]] virtual std::uint64_t spent() const = 0;
};

/// Where to look for a cell's terms, and for how long.
struct TermQuery {
    std::array<Elements, 2> candidates;  ///< The only elements that the cell can depend on.
    Tolerance tolerance = {};            ///< How exact its value is.
    std::uint64_t largest_input = 63;    ///< The largest whole number to give a factor.
    /// Each round finds one term, or one end of a run of terms.
    int most_rounds = std::numeric_limits<int>::max();
    std::uint64_t budget = UINT64_MAX;  ///< After a few rounds, stop once this is spent.
};

/// What a search for a cell's terms came to.
struct TermSearchResult {
    Terms terms;           ///< Its terms; if not complete, those with the lowest indices in `a`.
    bool complete = true;  ///< False if there were too many irregular ones to find them all.
};

/// With only a range of each factor non-zero, the cell shows whether it has a term there that is
/// not yet known, so bisection finds the next one. After two terms, the rest are guessed to follow
/// in even steps, and only a break in that pattern needs another search.
TermSearchResult test_groups(CellOracle& cell, const TermQuery& query);

}  // namespace clinic::checker

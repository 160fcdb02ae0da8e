/// @file
/// How far rounding may move a sum whose type, and whose order of terms, are not known.
#pragma once

#include <cmath>
#include <cstdint>
#include <map>
#include <optional>

#include "matrix/element_type.hpp"

namespace clinic::checker {

/// The values of some cells after a run, by cell.
using Sample = std::map<std::int64_t, double>;

/// A sum of products.
struct TermSum {
    double sum = 0;        ///< The value.
    double magnitude = 0;  ///< The sum of its terms' sizes, which bounds its rounding error.

    /// Adds a term.
    void add(double term) {
        sum += term;
        magnitude += std::abs(term);
    }
};

/// What is known of the rounding on the way to a launch's output.
struct Tolerance {
    ElementType output = ElementType::float32;  ///< What the output holds.
    /// The type with the fewest digits that a sum may pass through, if it has fewer than a float.
    std::optional<ElementType> narrowest = {};
    double constant = 0;  ///< This has been taken off every value.

    /// Whether a value is `scale` times the expected one, but for the rounding of `k` floats, two
    /// roundings to the narrowest type, or the wrapping of an integer.
    [[nodiscard]] bool accepts(double value, const TermSum& expected, double scale,
                               std::int64_t k) const;

    /// A narrower type that these whole numbers have passed through. A sum that went through a
    /// short float shows it: however large, it has no more digits than that.
    [[nodiscard]] std::optional<ElementType> narrower_type_in(const Sample& sample) const;
};

/// How far a cell of `k` terms may be off, as a share of TermSum::magnitude, if each factor is cut
/// off at this rounding `unit` and the running sum may be kept in a short float.
double coarse_error(double unit, std::optional<ElementType> short_sum, std::int64_t k);

}  // namespace clinic::checker

/// @file
/// The bound of matrix/summation.hpp, for a kernel whose types and order of terms are not known.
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

/// Which way the roundings of a sum go.
enum class Roundings {
    both_ways,  ///< As with random terms.
    one_way,    ///< As they may with equal terms, which round the same way each time.
};

/// What is known of the rounding on the way to a launch's output.
struct Tolerance {
    ElementType output = ElementType::float32;  ///< What the output holds.
    /// The type with the fewest digits that a sum may pass through, if it has fewer than a float.
    std::optional<ElementType> narrowest = {};
    double constant = 0;  ///< This has been taken off every value.

    /// Whether a value is `scale` times the expected one, but for the rounding of `k` floats, two
    /// roundings to the narrowest type, or the wrapping of an integer.
    [[nodiscard]] bool accepts(double value, const TermSum& expected, double scale, std::int64_t k,
                               Roundings roundings = Roundings::both_ways) const;

    /// A narrower type that these whole numbers have passed through. A sum that went through a
    /// short float shows it: however large, it has no more digits than that.
    [[nodiscard]] std::optional<ElementType> narrower_type_in(const Sample& sample) const;
};

/// How far one rounding to a short float can have moved a finite value. It is 0 for other types.
double short_rounding(ElementType type, double value);

/// The share of a term that is lost if both its factors are cut off to this type.
constexpr double lost_by_cutting(ElementType factors) {
    return 4 * traits_of(factors).rounding_unit;
}

/// The short floats that a product is known to pass through.
struct ShortFloats {
    std::optional<ElementType> factors = {};  ///< The coarsest for a factor, a term or the result.
    std::optional<ElementType> sum = {};      ///< That of the running sum.

    /// How far they may move a cell of `k` terms of this TermSum::magnitude, on any inputs.
    [[nodiscard]] double error_bound(std::int64_t k, double magnitude) const;
};

}  // namespace clinic::checker

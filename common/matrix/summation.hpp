/// @file
/// The one bound on how far rounding may move a sum of products.
#pragma once

#include <algorithm>
#include <cmath>
#include <cstdint>

#include "matrix/element_type.hpp"

namespace clinic {

/// How a sum's terms are added up.
struct Summation {
    ElementType type;  ///< What the running sum is kept in.
    /// What one operation may lose, in the type's rounding units: 1 if it rounds to the nearest, 2
    /// if it cuts digits off, and more where it is not known what else is done to the sum.
    double units = 1;

    /// The bound for `k` terms whose magnitudes add up to `magnitude`. Those of the partial sums
    /// add up to `partials`, which may be left out if the roundings go both ways.
    ///
    /// The textbook bound, k roundings of the terms' magnitudes, exceeds a whole term once k is a
    /// few thousand. Summing in order can only lose one rounding of each partial sum, which is far
    /// less when signs are mixed. Other orders get a margin that grows as a random walk does.
    template <typename Real>
    [[nodiscard]] double error_bound(std::int64_t k, Real magnitude, Real partials = 0) const {
        const ElementTraits& traits = traits_of(type);
        const auto terms = static_cast<double>(k);
        const Real likely = partials + (4 + std::sqrt(terms) / 2) * magnitude;
        const Real worst = (terms + 2) * magnitude;
        return units * static_cast<double>(traits.rounding_unit * std::min(likely, worst) +
                                           terms * traits.smallest);
    }
};

}  // namespace clinic

/// @file
/// Random whole numbers to probe a product with. A half holds them only up to 2048, and a bfloat16
/// up to 256, so there they must be drawn such that even a long sum stays small.
#pragma once

#include <cstdint>

namespace clinic::checker {

/// How an input's numbers are distributed.
struct Draw {
    std::uint64_t largest = 63;  ///< Their sizes go from 1 to this.
    double negatives = 0;        ///< The share of them with a minus sign.
    double zeros = 0;            ///< The share that is made 0 after all.

    /// The number that follows from a seed and an index.
    double operator()(std::uint64_t seed, std::int64_t index) const;
};

/// The draw for two inputs whose sums of this many `terms` are positive and, even when one input is
/// doubled, no larger than `room`. So are all partial sums, in any order. Terms cancel if they may
/// be negative, and only if that is not enough are some of them 0.
Draw draw_for_sums(double room, double terms, bool may_be_negative);

}  // namespace clinic::checker

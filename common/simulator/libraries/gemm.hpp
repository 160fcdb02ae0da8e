/// @file
/// A fast product on the host. It stands in for cuBLAS, and for the blocks of a launch that are not
/// run. It is ours and no BLAS, because it adds each cell's terms in the order of k, as a plain
/// loop does: a program that compares with its own loop, however strictly, finds the same digits.
#pragma once

#include <cstdint>

#include "protocol/spec.hpp"

namespace clinic::sim {

/// Where element (0, 0) of each matrix is.
struct ProductAddresses {
    std::uintptr_t a = 0;  ///< The left input.
    std::uintptr_t b = 0;  ///< The right input.
    std::uintptr_t c = 0;  ///< The output.

    /// Equal when all three are.
    bool operator==(const ProductAddresses&) const = default;
};

/// Computes a product, whose matrices must lie within regions. It checks nothing. A large product
/// that is asked for again, as in a timing loop, is not worked out again. With `tf32`, inputs
/// are rounded to that type first. A sum that is a half is rounded after each 16 terms, as on a
/// tensor core.
void multiply(const ProductSpec& spec, const ProductAddresses& addresses, bool tf32 = false);

}  // namespace clinic::sim

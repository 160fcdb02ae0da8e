/// @file
/// The sizes of a product.
#pragma once

#include <cstdint>

namespace clinic {

/// The sizes of a product: A is m×k, B is k×n, C is m×n.
struct Shape {
    std::int64_t m = 0;  ///< Rows of A and C.
    std::int64_t n = 0;  ///< Columns of B and C.
    std::int64_t k = 0;  ///< Columns of A, rows of B.
    /// Equal when all three sizes are.
    bool operator==(const Shape&) const = default;
};

}  // namespace clinic

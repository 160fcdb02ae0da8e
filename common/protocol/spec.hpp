/// @file
/// Says what should be computed. Lessons and cuBLAS calls know it; for a whole program's kernel it
/// has to be found out.
#pragma once

#include <cstdint>

#include "matrix/element_type.hpp"
#include "matrix/shape.hpp"

namespace clinic {

/// How a matrix lies in memory. The steps count elements, from its element (0, 0).
struct Layout {
    ElementType type = ElementType::float32;  ///< What it holds.
    std::int64_t row_step = 0;                ///< From one row to the next; 1 if stored by columns.
    std::int64_t col_step = 0;                ///< From one column to the next; 1 if stored by rows.
    std::int64_t batch_step = 0;              ///< From one matrix of a batch to the next.

    /// Equal when the type and all steps are.
    bool operator==(const Layout&) const = default;
};

/// C = alpha × A × B + beta × C, for each matrix of a batch.
struct ProductSpec {
    Shape shape;                             ///< The sizes.
    Layout a;                                ///< The left input, m×k.
    Layout b;                                ///< The right input, k×n.
    Layout c;                                ///< The output, m×n.
    ElementType sum = ElementType::float32;  ///< What the terms are added up in.
    double alpha = 1;                        ///< The factor of the product.
    double beta = 0;                         ///< That of the old C, which is not read if this is 0.
    std::int64_t batches = 1;                ///< How many products there are.

    /// Equal when all its members are.
    bool operator==(const ProductSpec&) const = default;
};

/// The plain product: one type, and all three stored by rows with no gaps.
constexpr ProductSpec row_major_product(const Shape& shape, ElementType type) {
    return {shape, {type, shape.k, 1}, {type, shape.n, 1}, {type, shape.n, 1}, sum_type_for(type)};
}

}  // namespace clinic

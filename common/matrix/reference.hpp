/// @file
/// The one CPU reference: what a product should be, and how far rounding may move each cell. A
/// kernel is taken to sum in sum_type_for() the matrices' type, and to round that sum once.
#pragma once

#include <cstdint>
#include <vector>

#include "matrix/matrix.hpp"

namespace clinic {

/// What one cell of a product should hold.
struct Expected {
    double value = 0;      ///< The sum, accumulated in a wider type than the elements'.
    double tolerance = 0;  ///< How far rounding may move a right answer; 0 for ints.
    /// The element type cannot hold the value or, in floating point, a sum on the way to it.
    bool overflows = false;

    /// Whether `actual` is a right answer. NaN and infinity never are.
    [[nodiscard]] bool accepts(double actual) const;
};

/// One cell of `a` times `b`.
Expected reference_cell(const Matrix& a, const Matrix& b, int row, int col);

/// The product of two matrices, at every cell or at a sample of them.
class Reference {
public:
    /// Every cell of `a` times `b`: about a second for 1024×1024×1024 floats.
    Reference(const Matrix& a, const Matrix& b);

    /// Every cell if that is quick. Otherwise the cells, some thousands, where the first, the last
    /// and randomly chosen rows and columns cross.
    static Reference sampled(const Matrix& a, const Matrix& b, std::uint64_t seed);

    /// The element type of the product.
    [[nodiscard]] ElementType type() const { return type_; }
    /// The product's height.
    [[nodiscard]] int rows() const { return static_cast<int>(row_slots_.size()); }
    /// The product's width.
    [[nodiscard]] int cols() const { return static_cast<int>(col_slots_.size()); }

    /// A cell, or null if it is not in the sample.
    [[nodiscard]] const Expected* find(int row, int col) const;

    /// The values as doubles, which hold those that overflow too. NaN outside the sample.
    [[nodiscard]] Matrix values() const;

private:
    Reference(const Matrix& a, const Matrix& b, const std::vector<int>& rows,
              const std::vector<int>& cols);

    ElementType type_;
    /// For each row and column of the product, its place among the chosen ones, or -1.
    std::vector<int> row_slots_;
    std::vector<int> col_slots_;
    std::size_t chosen_cols_;
    std::vector<Expected> cells_;
};

}  // namespace clinic

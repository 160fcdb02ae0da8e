/// @file
/// A row-major matrix of any element type.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>

#include "matrix/element_type.hpp"

namespace clinic {

/// A row-major matrix. It stores its elements as a kernel would see them, and hands them out as
/// doubles, which hold every float and every int exactly. A vector is a matrix of one column.
class Matrix {
public:
    /// A matrix of no elements.
    Matrix() = default;

    /// A matrix with `value` everywhere.
    Matrix(ElementType type, int rows, int cols, double value = 0);

    /// A matrix that takes over raw elements. Throws std::invalid_argument if they do not fill it.
    static Matrix from_bytes(ElementType type, int rows, int cols, std::string bytes);

    /// What it holds.
    [[nodiscard]] ElementType type() const { return type_; }
    /// Its height.
    [[nodiscard]] int rows() const { return rows_; }
    /// Its width.
    [[nodiscard]] int cols() const { return cols_; }
    /// How many elements it has, which may be more than an int can count.
    [[nodiscard]] std::size_t size() const { return index(rows_, 0); }

    /// One element.
    [[nodiscard]] double at(int row, int col) const;

    /// Sets one element to a value in the type's range, converted as C would.
    void set(int row, int col, double value);

    /// The raw elements, for a file or a device.
    [[nodiscard]] std::string_view bytes() const { return bytes_; }
    /// The raw elements, to be overwritten.
    [[nodiscard]] void* data() { return bytes_.data(); }

    /// Whether type, shape and every bit agree. To judge a result, use compare().
    bool operator==(const Matrix& other) const = default;

private:
    [[nodiscard]] std::size_t index(int row, int col) const {
        return static_cast<std::size_t>(row) * cols_ + col;
    }

    ElementType type_ = ElementType::float32;
    int rows_ = 0;
    int cols_ = 0;
    std::string bytes_;
};

}  // namespace clinic

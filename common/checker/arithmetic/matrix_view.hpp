/// @file
/// Buffers as matrices that are stored by rows.
#pragma once

#include "checker/arithmetic/numbers.hpp"
#include "protocol/trace.hpp"

namespace clinic::checker {

/// A buffer as a matrix.
struct MatrixView {
    Numbers numbers;         ///< Its elements. Their region is null if there is no such matrix.
    std::int64_t cols = 1;   ///< Elements in a row.
    std::int64_t pitch = 1;  ///< Elements from one row to the next.

    /// The cell at an index, which may be outside the buffer.
    [[nodiscard]] Cell cell_of(std::int64_t index) const {
        const std::int64_t row = index >= 0 ? index / pitch : -((pitch - 1 - index) / pitch);
        return {row, index - row * pitch};
    }
    /// The cell at an address.
    [[nodiscard]] Cell cell_at(std::uintptr_t address) const {
        return cell_of(numbers.index_of(address));
    }
    /// The index of a cell.
    [[nodiscard]] std::int64_t element_at(const Cell& cell) const {
        return cell.row * pitch + cell.col;
    }
};

/// The three matrices of a launch.
struct Operands {
    MatrixView a;  ///< The left input.
    MatrixView b;  ///< The right input.
    MatrixView c;  ///< The output.
};

}  // namespace clinic::checker

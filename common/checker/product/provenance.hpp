/// @file
/// Follows values from A and B, through shared memory, into the sums of chosen cells.
#pragma once

#include <vector>

#include "checker/shadow/launch_arrays.hpp"
#include "protocol/trace.hpp"

namespace clinic::checker {

/// A buffer as a matrix.
struct MatrixView {
    Numbers numbers;         ///< Its elements. Their region is null if there is no such matrix.
    std::int64_t cols = 1;   ///< Elements in a row.
    std::int64_t pitch = 1;  ///< Elements from one row to the next.

    /// The cell at an address, which may be outside the buffer.
    [[nodiscard]] Cell cell_at(std::uintptr_t address) const;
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

/// In an experiment: runs the cells' blocks again, and fills in their terms.
///
/// The compiler shows loads and stores, not arithmetic. So a store to shared memory is taken to
/// hold the element that its thread loaded with that value, and a thread's nth load from A is taken
/// to be multiplied by its nth from B. Where that does not add up to the cell, as when a thread
/// computes several cells, only the loads from the cell's own row and column are paired. The terms
/// of the tensor cores need no such guess: see tensor_flow.hpp.
void recover_terms(sim::Launch& launch, const Operands& operands, std::vector<CellTrace>& cells);

}  // namespace clinic::checker

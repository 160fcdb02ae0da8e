/// @file
/// The tensor cores: which lane holds which element, and the instruction D = A × B + C.
#pragma once

#include <array>

#include "matrix/element_type.hpp"
#include "simulator/include/clinic/fragment_entry.h"

namespace clinic::sim {

/// One kind of product, with A of m×k, B of k×n, and C and D of m×n. None has over 512 elements.
struct Mma {
    int m = 16;                            ///< 8, 16 or 32.
    int n = 8;                             ///< Likewise.
    int k = 16;                            ///< The number of terms in a sum.
    ElementType a = ElementType::float16;  ///< A float is taken as TF32: its last 13 bits are lost.
    ElementType b = ElementType::float16;  ///< As `a`, but that bytes may differ in their sign.
    ElementType c = ElementType::float32;  ///< What the sums start from.
    ElementType d = ElementType::float32;  ///< What they end in.
    bool saturate = false;                 ///< A sum of integers stops at the ends of its range.
    bool by_ptx = false;                   ///< It is an `mma.sync`, not a call of WMMA.
};

/// A row and a column.
struct Position {
    int row = 0;     ///< From 0.
    int column = 0;  ///< From 0.
};

/// How a matrix is spread over the registers of a warp.
class FragmentLayout {
public:
    /// For a matrix of a product of m×n×k, whose elements have this many bytes.
    FragmentLayout(Role role, int m, int n, int k, std::size_t element_bytes);

    /// How many elements each lane holds.
    [[nodiscard]] int count() const { return count_; }
    /// How many of them at a time are neighbours in a line. Four lanes share a line.
    [[nodiscard]] int run() const { return run_; }
    /// Whether the lines are columns, not rows.
    [[nodiscard]] bool by_columns() const { return by_columns_; }

    /// Where in the matrix a lane's `i`th element belongs.
    [[nodiscard]] Position at(int lane, int i) const {
        const int line = lane / 4 + of_lane_0_[i].row;
        const int along = lane % 4 * run_ + of_lane_0_[i].column;
        return by_columns_ ? Position{along, line} : Position{line, along};
    }

private:
    int count_;
    int run_;
    bool by_columns_;
    std::array<Position, 16> of_lane_0_;
};

/// Tells the observers and the launch of a product, for which the `whole` warp has come or not.
void note_product(const Mma& mma, void* code, bool whole);

/// The running lane's part in D = A × B + C. Each pointer is to its own elements of that matrix,
/// packed as in its registers; `d` may be `c`. Findings call the instruction at `code` by `name`.
void multiply_fragments(const Mma& mma, const char* name, void* code, void* d, const void* a,
                        const void* b, const void* c);

}  // namespace clinic::sim

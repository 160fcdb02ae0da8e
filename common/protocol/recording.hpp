/// @file
/// Where the values of one launch went: the data behind a speed lesson's figure.
///
/// The launch runs on labelled inputs, in which every element has a value of its own. So any load,
/// even one from shared memory, tells which element of which input it fetched.
#pragma once

#include <algorithm>
#include <compare>
#include <cstdint>
#include <string>
#include <vector>

#include "matrix/matrix.hpp"
#include "matrix/shape.hpp"

namespace clinic {

/// What a value is.
enum class Holds {
    other,  ///< None of those below: a sum, say, or nothing yet.
    zero,   ///< Zero.
    a,      ///< An element of A.
    b,      ///< An element of B.
    c,      ///< Whatever is stored in a cell of C.
};

/// One value that was moved.
struct Moved {
    Holds holds = Holds::other;  ///< What it is.
    int row = 0;                 ///< Its row in A, B or C.
    int col = 0;                 ///< Its column there.

    /// Whether it comes from A or B.
    [[nodiscard]] bool is_input() const { return holds == Holds::a || holds == Holds::b; }
    /// The term of a sum that an input's element belongs to.
    [[nodiscard]] int term() const { return holds == Holds::a ? col : row; }
    /// The row of C that an element of A goes into, or the column that one of B does.
    [[nodiscard]] int line() const { return holds == Holds::a ? row : col; }
    /// By matrix, row and column.
    // NOLINTNEXTLINE(modernize-use-nullptr): it takes the 0 of a comparison for a pointer.
    auto operator<=>(const Moved&) const = default;
};

/// A or B, with a label in each element.
Matrix labelled_input(Holds input, const Shape& shape, ElementType type);

/// What a value is, in a run on labelled inputs.
Moved read_label(double value, const Shape& shape, ElementType type);

/// The whole numbers from `begin` up to `end`, which is not among them.
struct Interval {
    int begin = 0;  ///< The first.
    int end = 0;    ///< One past the last.

    /// How many there are.
    [[nodiscard]] int size() const { return end - begin; }
    /// Whether this is one of them.
    [[nodiscard]] bool has(int number) const { return begin <= number && number < end; }
    /// Grows until it has this number.
    void add(int number) {
        begin = size() == 0 ? number : std::min(begin, number);
        end = std::max(end, number + 1);
    }
    /// Equal when both ends are.
    bool operator==(const Interval&) const = default;
};

/// How far one block reached in global memory.
struct BlockReach {
    Interval rows;         ///< The rows of A that it loaded from.
    Interval cols;         ///< The columns of B.
    Interval terms;        ///< The terms that those loads belong to.
    Interval stored_rows;  ///< The rows of C that it stored to.
    Interval stored_cols;  ///< The columns.
};

/// One access by one thread. An asynchronous copy is a load, a store and, once it has been waited
/// for, a second store.
struct Transfer {
    bool load = false;          ///< A load, or a store.
    bool shared = false;        ///< Shared memory, or global.
    int barriers = 0;           ///< How many the block had passed.
    std::vector<Moved> values;  ///< What it moved: four, if it was a `float4`.
};

/// How often a block loaded one element from global memory.
struct Loaded {
    Moved element;  ///< Which.
    int times = 0;  ///< How often.
};

/// One block, in detail.
struct FollowedBlock {
    std::vector<Transfer> thread;  ///< What its first thread did, in order.
    std::vector<Loaded> loaded;    ///< What all its threads loaded of A and B.
    std::int64_t zeros = 0;        ///< The zeros that they put into shared memory.
    bool whole = true;             ///< False if the block did too much, and only its start is here.
};

/// One load that a warp made together.
struct WarpLoad {
    std::string array;    ///< The learner's name for what it read.
    bool shared = false;  ///< Shared memory, or global.
    int bytes = 0;        ///< How many each lane asked for.
    /// For each lane, where it read, counted from a multiple of 128 bytes; -1 if it did not.
    std::vector<std::int64_t> offsets;
    int together = 0;        ///< How many lanes may share a pass over the banks.
    std::int64_t cost = 0;   ///< As in LineCounts.
    std::int64_t least = 0;  ///< Likewise.
};

/// For each row and column of a small matrix, the lane that holds it.
using Holders = std::vector<std::vector<int>>;

/// The first instruction that the tensor cores were given.
struct TensorCall {
    int m = 0;               ///< The rows of its sums.
    int n = 0;               ///< Their columns.
    int k = 0;               ///< The terms that it adds to each.
    std::int64_t count = 0;  ///< How many instructions the first block gives them.
    Holders a;               ///< Empty unless it was an `mma.sync`.
    Holders b;               ///< Likewise.
    Holders sums;            ///< Likewise.
};

/// What one thread asked TMA to load. It may reach beyond the matrix.
struct TensorBox {
    Holds of = Holds::other;  ///< The matrix.
    Interval rows;            ///< Its rows there.
    Interval cols;            ///< Its columns.
    int block = 0;            ///< The block that asked, in launch order.
    std::int64_t place = 0;   ///< Its address in shared memory.
};

/// One launch on labelled inputs.
struct Recording {
    std::vector<BlockReach> blocks;   ///< In launch order. A huge grid has only its first here.
    FollowedBlock first;              ///< Its first block.
    FollowedBlock last;               ///< Its last, unless that is the first.
    std::vector<WarpLoad> costliest;  ///< The first block's most wasteful load from each array.
    TensorCall tensor;                ///< Its first use of the tensor cores.
    std::vector<TensorBox> boxes;     ///< Those of all blocks, each block's in order.
    /// In the first block, a warp that asks for boxes also multiplies.
    bool copier_multiplies = false;
};

}  // namespace clinic

/// @file
/// A product as arithmetic on indices. One shape of formula covers row-major, column-major,
/// transposed, pitched and batched products, and matrix times vector.
#pragma once

#include <map>
#include <optional>
#include <vector>

#include "checker/shadow/numbers.hpp"
#include "protocol/simulation.hpp"

namespace clinic::checker {

/// An element of each input, by index.
using Pair = std::pair<std::int64_t, std::int64_t>;

/// A cell's sum: the weight of each product of an element of `a` and one of `b`.
using Terms = std::map<Pair, double>;

/// One direction in the output: along a row, down a column, or through a batch.
struct Axis {
    std::int64_t count = 1;  ///< How many steps it has.
    std::int64_t c = 0;      ///< How far a step moves in the output.
    std::int64_t a = 0;      ///< How far it moves the first term in `a`.
    std::int64_t b = 0;      ///< How far it moves the first term in `b`.
};

/// Each cell is the sum of `k` terms that step evenly through both inputs.
struct Form {
    std::int64_t first_cell = 0;  ///< Where the output starts.
    Pair first_term;              ///< The first term of that cell.
    Pair step;                    ///< From one term to the next.
    std::int64_t k = 0;           ///< Terms in a cell.
    std::vector<Axis> axes;       ///< The innermost first.

    /// The first term of a cell. Nothing if the form has no such cell.
    [[nodiscard]] std::optional<Pair> start_of(std::int64_t cell) const;
    /// A cell's terms, in order.
    [[nodiscard]] std::vector<Pair> terms_of(std::int64_t cell) const;
};

/// A cell's value by a form, from what the inputs hold now.
struct Expected {
    double sum = 0;        ///< The value.
    double magnitude = 0;  ///< The sum of its terms' sizes, which bounds its rounding error.
};

/// Works a cell out. Terms beyond the end of an input, as in a short last slice, count as zero.
std::optional<Expected> evaluate(const Form& form, std::int64_t cell, const Numbers& a,
                                 const Numbers& b);

/// A whole-buffer product in one way of storing its inputs. Its axes are the columns, the
/// rows, and any batches.
struct DenseForm : Form {
    Shape shape;  ///< Its sizes.

    /// The row and the column of a cell.
    [[nodiscard]] Cell position(std::int64_t cell) const {
        return {cell / axes[1].c, cell % axes[1].c};
    }
};

/// The products that would use all of these three buffers, the plain row-major a × b first. Their
/// sizes leave no choice of shape: m² = |a|·|c| ÷ |b|. Each may hold several matrices in a row.
std::vector<DenseForm> dense_forms(const Numbers& a, const Numbers& b, const Numbers& c,
                                   std::int64_t batches = 1);

}  // namespace clinic::checker

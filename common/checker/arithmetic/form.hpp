/// @file
/// A product as arithmetic on indices. One shape of formula covers row-major, column-major,
/// transposed, pitched and batched products, and matrix times vector.
#pragma once

#include <functional>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "checker/arithmetic/numbers.hpp"
#include "checker/arithmetic/tolerance.hpp"
#include "protocol/spec.hpp"
#include "protocol/trace.hpp"

namespace clinic::checker {

/// Indices into an input, in ascending order.
using Elements = std::vector<std::int64_t>;

/// An element of each input, by index.
using Pair = std::pair<std::int64_t, std::int64_t>;

/// A cell's sum: the weight of each product of an element of `a` and one of `b`.
using Terms = std::map<Pair, double>;

/// One direction in the output: along a row, down a column, or through a batch.
struct FormAxis {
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
    std::vector<FormAxis> axes;   ///< The innermost first.

    /// The first term of a cell. Nothing if the form has no such cell.
    [[nodiscard]] std::optional<Pair> start_of(std::int64_t cell) const;
    /// A cell's terms, in order.
    [[nodiscard]] std::vector<Pair> terms_of(std::int64_t cell) const;
};

/// A form's axes by their roles. The rows are along the outer of those that move one input only.
struct Roles {
    FormAxis rows;             ///< Down a column.
    FormAxis cols;             ///< Along a row.
    FormAxis batch;            ///< The last of any others.
    std::int64_t batches = 1;  ///< The steps of all others together.
    bool a_is_left = true;     ///< The rows move through `a`.
};

/// Sorts a form's axes.
Roles roles_of(const Form& form);

/// A form's sizes.
Shape shape_of(const Form& form);

/// Works cells out by a form, from what the inputs hold as it is made. Terms beyond the end of an
/// input, as in a short last slice, count as zero.
class Evaluator {
public:
    /// All three must outlive it. An array has `size()` and `get(index)`.
    template <typename Array>
    Evaluator(const Form& form, const Array& a, const Array& b)
        : form_(form),
          a_{a.size(), [&a](std::int64_t i) { return a.get(i); }},
          b_{b.size(), [&b](std::int64_t i) { return b.get(i); }} {}

    /// Nothing if the form has no such cell.
    std::optional<TermSum> operator()(std::int64_t cell);

private:
    struct Source {
        std::int64_t size;
        std::function<double(std::int64_t)> get;
        /// Rows or columns, by their first element. Many cells share each.
        std::map<std::int64_t, std::vector<double>> lines = {};
    };
    const std::vector<double>& line(Source& input, std::int64_t first, std::int64_t step) const;

    const Form& form_;
    Source a_;
    Source b_;
};

/// A whole-buffer product in one way of storing its inputs. Its axes are the columns, the
/// rows, and any batches.
struct DenseForm : Form {
    Shape shape;  ///< Its sizes.

    /// The row and the column of a cell.
    [[nodiscard]] Cell position(std::int64_t cell) const {
        return {cell / axes[1].c, cell % axes[1].c};
    }
    /// The step from term to term in an input: 0 for `a`, and 1 for `b`.
    [[nodiscard]] std::int64_t along_k(int input) const {
        return input == 0 ? step.first : step.second;
    }
    /// The other step in that input: from row to row if it is on the left, else between columns.
    [[nodiscard]] std::int64_t across_k(int input) const {
        return input == 0 ? axes[0].a + axes[1].a : axes[0].b + axes[1].b;
    }
};

/// The products that would use all of these three buffers, the plain row-major a × b first. Their
/// sizes leave no choice of shape: m² = |a|·|c| ÷ |b|. Each may hold several matrices in a row.
std::vector<DenseForm> dense_forms(const Numbers& a, const Numbers& b, const Numbers& c,
                                   std::int64_t batches = 1);

/// The product of a spec, with either input on the left, if these buffers have room for it.
std::vector<DenseForm> specified_forms(const ProductSpec& spec, const Numbers& a, const Numbers& b,
                                       const Numbers& c);

/// Whether a form is b × a by rows, which is a × b with all three stored by columns.
bool is_column_major(const DenseForm& form);

/// "row 1, column 0", or in a vector "element 1".
std::string cell_name(const DenseForm& form, std::int64_t cell);

/// Some terms without their weights, in order.
std::vector<Pair> pairs_of(const Terms& terms);

/// The distinct elements of one input that some terms use, in ascending order.
std::vector<std::int64_t> elements_of(const std::vector<Pair>& pairs, bool first_input);

/// The share of a cell's elements of one input that a form also gives it, from 0 to 1.
double overlap(const std::vector<Pair>& has, const std::vector<Pair>& should, bool first_input);

}  // namespace clinic::checker

#include "matrix/reference.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <numeric>
#include <type_traits>

#include "matrix/random.hpp"
#include "matrix/summation.hpp"
#include "support/error.hpp"
#include "support/format.hpp"
#include "support/interrupt.hpp"

namespace clinic {
namespace {

void require_product(const Matrix& a, const Matrix& b) {
    if (a.cols() != b.rows()) {
        throw BadInput(sformat("A is {}x{} and B is {}x{}: B needs as many rows as A has columns",
                               a.rows(), a.cols(), b.rows(), b.cols()));
    }
    if (a.type() != b.type()) {
        throw BadInput(
            sformat("A holds {}s and B holds {}s", type_name(a.type()), type_name(b.type())));
    }
}

/// The type in which products of T are summed.
template <typename T>
using Wide =
    std::conditional_t<std::is_integral_v<T>, __int128_t,
                       std::conditional_t<sizeof(T) <= sizeof(float), double, long double>>;

/// A sum of products, and what is needed to say how rounding could have changed it.
template <typename T>
struct DotProduct {
    Wide<T> value = 0;
    Wide<T> term_magnitudes = 0;
    Wide<T> partial_magnitudes = 0;

    void add(T a, T b) {
        const Wide<T> term = static_cast<Wide<T>>(a) * b;
        value += term;
        if constexpr (!std::is_integral_v<T>) {
            term_magnitudes += std::abs(term);
            partial_magnitudes += std::abs(value);
        }
    }

    [[nodiscard]] Expected expected(const Summation& summation, int k, bool whole_numbers) const {
        using Limits = std::numeric_limits<T>;
        Expected cell{static_cast<double>(value), 0,
                      value > Limits::max() || value < Limits::lowest()};
        if constexpr (!std::is_integral_v<T>) {
            // Whole numbers that the type can count are summed exactly, in any order.
            if (!whole_numbers || term_magnitudes > traits_of(summation.type).largest_exact)
                cell.tolerance = summation.error_bound(k, term_magnitudes, partial_magnitudes);
            cell.overflows = term_magnitudes > Limits::max();
        }
        return cell;
    }
};

/// A row of A or a column of B, in one piece.
template <typename T>
struct DotOperand {
    std::vector<T> elements;
    bool whole_numbers = true;

    void append(double element) {
        elements.push_back(static_cast<T>(element));
        whole_numbers = whole_numbers && element == std::floor(element);
    }
};

template <typename T>
std::vector<DotOperand<T>> gather_columns(const Matrix& b, const int* cols, std::size_t count) {
    std::vector<DotOperand<T>> columns(count);
    for (DotOperand<T>& column : columns) column.elements.reserve(b.rows());
    for (int i = 0; i < b.rows(); ++i) {
        for (std::size_t j = 0; j < count; ++j) columns[j].append(b.at(i, cols[j]));
    }
    return columns;
}

template <typename T>
Expected dot(const DotOperand<T>& row, const DotOperand<T>& column, const Summation& summation) {
    const int k = static_cast<int>(row.elements.size());
    DotProduct<T> sum;
    const auto* left = row.elements.data();
    const auto* right = column.elements.data();
    for (int i = 0; i < k; ++i) sum.add(left[i], right[i]);
    return sum.expected(summation, k, row.whole_numbers && column.whole_numbers);
}

/// The cells where `rows` and `cols` cross. B is taken a panel at a time, to stay in the cache.
template <typename T>
std::vector<Expected> multiply(const Matrix& a, const Matrix& b, const std::vector<int>& rows,
                               const std::vector<int>& cols, const Summation& summation) {
    constexpr std::size_t panel_width = 128;
    std::vector<Expected> cells(rows.size() * cols.size());
    for (std::size_t first = 0; first < cols.size(); first += panel_width) {
        const auto panel =
            gather_columns<T>(b, &cols[first], std::min(panel_width, cols.size() - first));
        for (std::size_t i = 0; i < rows.size(); ++i) {
            throw_if_interrupted();
            DotOperand<T> row;
            row.elements.reserve(a.cols());
            for (int col = 0; col < a.cols(); ++col) row.append(a.at(rows[i], col));
            for (std::size_t j = 0; j < panel.size(); ++j) {
                cells[i * cols.size() + first + j] = dot(row, panel[j], summation);
            }
        }
    }
    return cells;
}

/// Allows for one rounding of the sum to a floating-point type. Rounding keeps numbers in order, so
/// a right answer lies between the rounded ends of the sum's own range.
void allow_for_rounding(Expected& cell, ElementType type) {
    const double slack = cell.tolerance;
    for (const double end : {cell.value - slack, cell.value + slack}) {
        const double rounded = with_element_type(
            type, [&]<typename T>(T) { return static_cast<double>(static_cast<T>(end)); });
        if (std::isfinite(rounded)) {
            cell.tolerance = std::max(cell.tolerance, std::abs(rounded - cell.value));
        } else {
            cell.overflows = true;
        }
    }
}

std::vector<Expected> cells_of(const Matrix& a, const Matrix& b, const std::vector<int>& rows,
                               const std::vector<int>& cols) {
    require_product(a, b);
    const ElementType sum = sum_type_for(a.type());
    const bool is_short = sum != a.type();
    // Such factors may go to tensor cores, which cut digits off.
    const Summation summation{sum, is_short ? 2.0 : 1.0};
    std::vector<Expected> cells = with_element_type(
        sum, [&](auto zero) { return multiply<decltype(zero)>(a, b, rows, cols, summation); });
    if (is_short) {
        for (Expected& cell : cells) allow_for_rounding(cell, a.type());
    }
    return cells;
}

std::vector<int> all_of(int size) {
    std::vector<int> indices(size);
    std::iota(indices.begin(), indices.end(), 0);
    return indices;
}

/// `count` indices below `size`: both ends, and one from each of equal stretches between them.
std::vector<int> sample_of(int size, int count, Random& random) {
    if (size <= count) return all_of(size);
    const auto stretch_start = [&](int i) {
        return 1 + static_cast<int>(std::int64_t{size - 2} * i / (count - 2));
    };
    std::vector<int> indices{0};
    for (int i = 0; i < count - 2; ++i) {
        indices.push_back(random.between(stretch_start(i), stretch_start(i + 1) - 1));
    }
    indices.push_back(size - 1);
    return indices;
}

std::vector<int> slots_of(int size, const std::vector<int>& chosen) {
    std::vector<int> slots(size, -1);
    for (std::size_t i = 0; i < chosen.size(); ++i) slots[chosen[i]] = static_cast<int>(i);
    return slots;
}

}  // namespace

bool Expected::accepts(double actual) const {
    return std::isfinite(actual) && std::isfinite(tolerance) &&
           std::abs(actual - value) <= tolerance;
}

Expected reference_cell(const Matrix& a, const Matrix& b, int row, int col) {
    return cells_of(a, b, {row}, {col}).front();
}

Reference::Reference(const Matrix& a, const Matrix& b)
    : Reference(a, b, all_of(a.rows()), all_of(b.cols())) {}

Reference::Reference(const Matrix& a, const Matrix& b, const std::vector<int>& rows,
                     const std::vector<int>& cols)
    : type_(a.type()),
      row_slots_(slots_of(a.rows(), rows)),
      col_slots_(slots_of(b.cols(), cols)),
      chosen_cols_(cols.size()),
      cells_(cells_of(a, b, rows, cols)) {}

Reference Reference::sampled(const Matrix& a, const Matrix& b, std::uint64_t seed) {
    constexpr double quick_terms = 1 << 28;
    constexpr double quick_cells = 1 << 22;
    const double cells = static_cast<double>(a.rows()) * b.cols();
    if (cells <= quick_cells && cells * a.cols() <= quick_terms) return {a, b};

    constexpr int side = 96;
    Random random(seed);
    const auto rows = sample_of(a.rows(), side * side / std::min(b.cols(), side), random);
    const auto cols = sample_of(b.cols(), side * side / std::min(a.rows(), side), random);
    return {a, b, rows, cols};
}

const Expected* Reference::find(int row, int col) const {
    if (row_slots_[row] < 0 || col_slots_[col] < 0) return nullptr;
    return &cells_[row_slots_[row] * chosen_cols_ + col_slots_[col]];
}

Matrix Reference::values() const {
    Matrix matrix(ElementType::float64, rows(), cols());
    for (int row = 0; row < rows(); ++row) {
        for (int col = 0; col < cols(); ++col) {
            const Expected* cell = find(row, col);
            matrix.set(row, col, cell != nullptr ? cell->value : std::nan(""));
        }
    }
    return matrix;
}

}  // namespace clinic

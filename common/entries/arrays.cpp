#include "entries/arrays.hpp"

#include <algorithm>
#include <cmath>
#include <set>

#include "matrix/compare.hpp"
#include "matrix/random.hpp"
#include "support/format.hpp"

namespace clinic {
namespace {

/// The rounding unit of the 16-bit float that a function works with; 0 if it has none.
double rounding_of(const TestSubject& subject) {
    const ElementType type = subject.coarsest_type();
    return type == sum_type_for(type) ? 0 : traits_of(type).rounding_unit;
}

/// The most eighths that an input may be, so that six standard deviations of a sum of k terms are
/// still exact in the function's coarsest type.
int largest_input(const TestSubject& subject, std::int64_t k) {
    const double room = traits_of(subject.coarsest_type()).largest_exact / 6 / std::sqrt(k);
    const auto mean_square = [](int most) { return (most + 1) * (2 * most + 1) / 6.0; };
    int most = 8;
    while (most > 1 && mean_square(most) > room) --most;
    return most;
}

Matrix as_matrix(ElementType type, const Matrix& flat, std::int64_t rows, std::int64_t cols,
                 bool by_columns) {
    Matrix matrix(type, static_cast<int>(rows), static_cast<int>(cols));
    for (int row = 0; row < rows; ++row) {
        for (int col = 0; col < cols; ++col) {
            const std::int64_t at = by_columns ? col * rows + row : row * cols + col;
            matrix.set(row, col, flat.at(0, static_cast<int>(at)));
        }
    }
    return matrix;
}

/// The sum that a cell was scaled from. A 16-bit float rounds as it is scaled and added to, so
/// what comes within that of the expected sum stands for it.
double sum_behind(double after, double before, const Convention& convention, double rounding,
                  const Expected* expected) {
    constexpr double half_a_term = 1.0 / 128;
    const double old = convention.beta * before / convention.alpha;
    const double sum = after / convention.alpha - old;
    if (rounding == 0 || expected == nullptr) return sum;
    const double slack =
        2 * rounding * (std::abs(expected->value) + std::abs(old)) + (old == 0 ? 0 : half_a_term);
    return std::abs(sum - expected->value) <= slack ? expected->value : sum;
}

/// The factors that a function may apply, the likeliest first.
std::vector<std::pair<double, double>> scalings_for(const Usage& usage) {
    const auto [x, y] = factors;
    std::vector<std::pair<double, double>> scalings;
    if (usage.roles.find('y') != std::string::npos) scalings = {{x, y}, {y, x}, {1, y}};
    if (usage.roles.find('x') != std::string::npos)
        scalings.insert(scalings.end(), {{x, 0}, {x, 1}, {1, x}});
    scalings.insert(scalings.end(), {{1, 0}, {1, 1}});
    return scalings;
}

/// The convention that explains the most of some written cells, or the plainest if none does.
Convention convention_of(const TestSubject& subject, const Task& task, const Arrays& given,
                         const Matrix& result) {
    constexpr std::size_t sample = 24;
    std::vector<int> cells;
    for (int i = 0; i < result.cols(); ++i) {
        if (result.at(0, i) != given.c.at(0, i)) cells.push_back(i);
    }
    const std::size_t count = std::min(cells.size(), sample);
    const auto [m, n, k] = task.shape;
    const ElementType type = exact_sum_type(subject, task.usage);
    const double unit = rounding_of(subject);
    const std::vector<std::pair<double, double>> scalings = scalings_for(task.usage);
    Convention best = {.alpha = scalings.front().first, .beta = scalings.front().second};
    std::size_t most = count / 2;
    for (const unsigned bits : {0U, 7U, 2U, 1U, 4U, 3U, 5U, 6U}) {
        Convention convention = {(bits & 1U) != 0, (bits & 2U) != 0, (bits & 4U) != 0};
        const Matrix a = as_matrix(type, given.a, m, k, convention.a_by_columns);
        const Matrix b = as_matrix(type, given.b, k, n, convention.b_by_columns);
        for (const auto& [alpha, beta] : scalings) {
            convention.alpha = alpha;
            convention.beta = beta;
            std::size_t right = 0;
            for (std::size_t i = 0; i < count; ++i) {
                const int cell = cells[i * cells.size() / count];
                const auto row = static_cast<int>(convention.c_by_columns ? cell % m : cell / n);
                const auto col = static_cast<int>(convention.c_by_columns ? cell / m : cell % n);
                const Expected expected = reference_cell(a, b, row, col);
                const double sum = sum_behind(result.at(0, cell), given.c.at(0, cell), convention,
                                              unit, &expected);
                right += expected.accepts(sum) ? 1 : 0;
            }
            if (right <= most) continue;
            most = right;
            best = convention;
            if (most == count) return best;
        }
    }
    return best;
}

}  // namespace

Arrays arrays_for(const TestSubject& subject, const Task& task) {
    Random random(1);
    const auto row_of = [&](char role, std::int64_t count, auto value) {
        Matrix row(type_of(subject, task.usage, role), 1, static_cast<int>(count));
        std::set<double> taken;
        for (int i = 0; i < row.cols(); ++i) {
            double number = value(row.type());
            // Among so few elements, two that are equal could hide a swap.
            for (int draws = 1; count <= 8 && draws < 32 && !taken.insert(number).second; ++draws)
                number = value(row.type());
            row.set(0, i, number);
        }
        return row;
    };
    const auto [m, n, k] = task.shape;
    const int largest = largest_input(subject, k);
    const auto input = [&](ElementType type) {
        const double size = random.between(1, largest);
        if (is_integer(type) && type != ElementType::int8) return size;
        return size / (is_integer(type) ? 1 : 8) * (random.between(0, 1) == 0 ? 1 : -1);
    };
    // Beside a 16-bit sum a large number would swallow the terms, so there it is an odd 128th.
    const bool is_coarse = rounding_of(subject) > 0;
    const auto old = [&](ElementType type) {
        return is_coarse && !is_integer(type) ? (2 * random.between(16, 31) + 1) / 128.0
                                              : 4.0 * random.between(25'000, 30'000);
    };
    return {row_of('a', m * k, input), row_of('b', k * n, input), row_of('c', m * n, old)};
}

void compare_cells(const TestSubject& subject, const Arrays& given, const Matrix& result,
                   Attempt& attempt) {
    const auto [m, n, k] = attempt.shape;
    if (!attempt.usage.convention)
        attempt.usage.convention = convention_of(subject, attempt, given, result);
    const Convention convention = *attempt.usage.convention;
    const ElementType type = exact_sum_type(subject, attempt.usage);
    const Reference reference =
        Reference::sampled(as_matrix(type, given.a, m, k, convention.a_by_columns),
                           as_matrix(type, given.b, k, n, convention.b_by_columns), 1);
    const Matrix before = as_matrix(result.type(), given.c, m, n, convention.c_by_columns);
    const Matrix after = as_matrix(result.type(), result, m, n, convention.c_by_columns);
    const double rounding = rounding_of(subject);
    Matrix sums(ElementType::float64, after.rows(), after.cols());
    for (int row = 0; row < m; ++row) {
        for (int col = 0; col < n; ++col) {
            sums.set(row, col,
                     sum_behind(after.at(row, col), before.at(row, col), convention, rounding,
                                reference.find(row, col)));
        }
    }
    const Comparison comparison = compare(sums, reference);
    attempt.explanation = comparison.explanation;
    for (int row = 0; row < m; ++row) {
        for (int col = 0; col < n; ++col) {
            const bool changed = after.at(row, col) != before.at(row, col);
            // Outside the reference's sample too, only a sum that is added can leave a cell be.
            const bool may_stay = convention.beta == 1 || (convention.beta != 0 && rounding > 0);
            const bool wrong = comparison.is_wrong(row, col) || (!changed && !may_stay);
            if (wrong && !changed && attempt.spoilt + attempt.missed == 0)
                attempt.explanation = sformat("cell ({},{}) is never written", row, col);
            if (wrong) ++(changed ? attempt.spoilt : attempt.missed);
            if (!changed) continue;
            ++attempt.written;
            attempt.rows = row + 1;
            attempt.cols = std::max<std::int64_t>(attempt.cols, col + 1);
        }
    }
}

}  // namespace clinic

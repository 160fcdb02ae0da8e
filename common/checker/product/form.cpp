#include "checker/product/form.hpp"

#include <cmath>

namespace clinic::checker {
namespace {

/// The elements of a buffer, without the padding of cudaMallocPitch.
std::int64_t used_size(const Numbers& numbers) {
    const sim::Region& region = *numbers.region;
    if (region.pitch == 0) return numbers.size();
    return static_cast<std::int64_t>(region.bytes / region.pitch * region.width /
                                     element_size(numbers.type));
}

/// The step from row to row of a buffer that stores rows of this length. 0 if it does not.
std::int64_t row_step(const Numbers& numbers, std::int64_t length) {
    const sim::Region& region = *numbers.region;
    if (region.pitch == 0) return length;
    const bool fits = numbers.index_of(region.base + region.width) == length;
    return fits ? numbers.index_of(region.base + region.pitch) : 0;
}

std::optional<Shape> shape_of(const Numbers& left, const Numbers& right, const Numbers& c,
                              std::int64_t batches) {
    const auto each = [&](const Numbers& numbers) { return used_size(numbers) / batches; };
    if (each(right) == 0) return std::nullopt;
    const std::int64_t m =
        std::llround(std::sqrt(static_cast<double>(each(left)) * static_cast<double>(each(c)) /
                               static_cast<double>(each(right))));
    if (m == 0) return std::nullopt;
    const Shape shape{m, each(c) / m, each(left) / m};
    const bool exact = batches * shape.m * shape.n == used_size(c) &&
                       batches * shape.m * shape.k == used_size(left) &&
                       batches * shape.k * shape.n == used_size(right);
    return exact ? std::optional(shape) : std::nullopt;
}

void add_forms(std::vector<DenseForm>& forms, const Numbers& left, const Numbers& right,
               const Numbers& c, std::int64_t batches, bool swapped) {
    const std::optional<Shape> shape = shape_of(left, right, c, batches);
    if (!shape) return;
    const auto [m, n, k] = *shape;
    for (const bool left_transposed : {false, true}) {
        for (const bool right_transposed : {false, true}) {
            const std::int64_t left_rows = row_step(left, left_transposed ? m : k);
            const std::int64_t right_rows = row_step(right, right_transposed ? k : n);
            if (left_rows == 0 || right_rows == 0 || row_step(c, n) == 0) continue;

            DenseForm form;
            form.shape = *shape;
            form.k = k;
            form.step = {left_transposed ? left_rows : 1, right_transposed ? 1 : right_rows};
            form.axes = {{n, 1, 0, right_transposed ? right_rows : 1},
                         {m, row_step(c, n), left_transposed ? 1 : left_rows, 0}};
            if (batches > 1) {
                form.axes.push_back(
                    {batches, c.size() / batches, left.size() / batches, right.size() / batches});
            }
            if (swapped) {
                std::swap(form.step.first, form.step.second);
                for (Axis& axis : form.axes) std::swap(axis.a, axis.b);
            }
            forms.push_back(form);
        }
    }
}

}  // namespace

std::optional<Pair> Form::start_of(std::int64_t cell) const {
    Pair start = first_term;
    std::int64_t rest = cell - first_cell;
    for (auto axis = axes.rbegin(); axis != axes.rend(); ++axis) {
        const std::int64_t steps = rest / axis->c;
        if (steps < 0 || steps >= axis->count) return std::nullopt;
        rest -= steps * axis->c;
        start = {start.first + steps * axis->a, start.second + steps * axis->b};
    }
    return rest == 0 ? std::optional(start) : std::nullopt;
}

std::vector<Pair> Form::terms_of(std::int64_t cell) const {
    std::vector<Pair> terms;
    const std::optional<Pair> start = start_of(cell);
    for (std::int64_t i = 0; start && i < k; ++i)
        terms.emplace_back(start->first + i * step.first, start->second + i * step.second);
    return terms;
}

std::optional<Expected> evaluate(const Form& form, std::int64_t cell, const Numbers& a,
                                 const Numbers& b) {
    if (!form.start_of(cell)) return std::nullopt;
    const std::int64_t a_size = a.size();
    const std::int64_t b_size = b.size();
    Expected expected;
    for (const auto& [i, j] : form.terms_of(cell)) {
        if (i < 0 || i >= a_size || j < 0 || j >= b_size) continue;
        const double term = a.get(i) * b.get(j);
        expected.sum += term;
        expected.magnitude += std::abs(term);
    }
    return expected;
}

std::vector<DenseForm> dense_forms(const Numbers& a, const Numbers& b, const Numbers& c,
                                   std::int64_t batches) {
    std::vector<DenseForm> forms;
    add_forms(forms, a, b, c, batches, false);
    add_forms(forms, b, a, c, batches, true);
    return forms;
}

}  // namespace clinic::checker

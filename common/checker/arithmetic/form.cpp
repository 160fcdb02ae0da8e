#include "checker/arithmetic/form.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <set>

#include "support/format.hpp"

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

std::optional<Shape> shape_that_fits(const Numbers& left, const Numbers& right, const Numbers& c,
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

void swap_inputs(Form& form) {
    std::swap(form.step.first, form.step.second);
    for (FormAxis& axis : form.axes) std::swap(axis.a, axis.b);
}

void add_forms(std::vector<DenseForm>& forms, const Numbers& left, const Numbers& right,
               const Numbers& c, std::int64_t batches, bool swapped) {
    const std::optional<Shape> shape = shape_that_fits(left, right, c, batches);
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
            if (swapped) swap_inputs(form);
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

Roles roles_of(const Form& form) {
    Roles roles;
    std::vector<FormAxis> matrix_axes;
    for (const FormAxis& axis : form.axes) {
        const bool is_new = matrix_axes.empty() ||
                            (matrix_axes.size() == 1 && (matrix_axes[0].a != 0) != (axis.a != 0));
        if ((axis.a != 0) != (axis.b != 0) && is_new) {
            matrix_axes.push_back(axis);
        } else {
            roles.batch = axis;
            roles.batches *= axis.count;
        }
    }
    if (!matrix_axes.empty()) roles.rows = matrix_axes.back();
    if (matrix_axes.size() == 2) roles.cols = matrix_axes.front();
    roles.a_is_left = roles.rows.a != 0;
    return roles;
}

Shape shape_of(const Form& form) {
    const Roles roles = roles_of(form);
    return {roles.rows.count, roles.cols.count, form.k};
}

const std::vector<double>& Evaluator::line(Source& input, std::int64_t first,
                                           std::int64_t step) const {
    constexpr std::int64_t most_kept = 1 << 22;
    if (std::ssize(input.lines) * form_.k > most_kept) input.lines.clear();
    const auto [entry, fresh] = input.lines.try_emplace(first, form_.k);
    for (std::int64_t i = 0, index = first; fresh && i < form_.k; ++i, index += step) {
        if (index >= 0 && index < input.size) entry->second[i] = input.get(index);
    }
    return entry->second;
}

std::optional<TermSum> Evaluator::operator()(std::int64_t cell) {
    const std::optional<Pair> start = form_.start_of(cell);
    if (!start) return std::nullopt;
    const std::vector<double>& a = line(a_, start->first, form_.step.first);
    const std::vector<double>& b = line(b_, start->second, form_.step.second);
    return TermSum{std::transform_reduce(a.begin(), a.end(), b.begin(), 0.0),
                   std::transform_reduce(a.begin(), a.end(), b.begin(), 0.0, std::plus(),
                                         [](double x, double y) { return std::abs(x * y); })};
}

std::vector<DenseForm> dense_forms(const Numbers& a, const Numbers& b, const Numbers& c,
                                   std::int64_t batches) {
    std::vector<DenseForm> forms;
    add_forms(forms, a, b, c, batches, false);
    add_forms(forms, b, a, c, batches, true);
    return forms;
}

std::vector<DenseForm> specified_forms(const ProductSpec& spec, const Numbers& a, const Numbers& b,
                                       const Numbers& c) {
    const auto [m, n, k] = spec.shape;
    const auto holds = [](const Numbers& numbers, const Layout& layout, std::int64_t rows,
                          std::int64_t cols) {
        return numbers.type == layout.type && numbers.region->pitch == 0 &&
               numbers.size() > (rows - 1) * layout.row_step + (cols - 1) * layout.col_step;
    };
    std::vector<DenseForm> forms;
    if (!holds(c, spec.c, m, n)) return forms;
    DenseForm form;
    form.shape = spec.shape;
    form.k = k;
    form.step = {spec.a.col_step, spec.b.row_step};
    form.axes = {{n, spec.c.col_step, 0, spec.b.col_step},
                 {m, spec.c.row_step, spec.a.row_step, 0}};
    if (holds(a, spec.a, m, k) && holds(b, spec.b, k, n)) forms.push_back(form);
    swap_inputs(form);
    if (holds(b, spec.a, m, k) && holds(a, spec.b, k, n)) forms.push_back(form);
    return forms;
}

std::vector<Pair> pairs_of(const Terms& terms) {
    std::vector<Pair> pairs;
    for (const auto& [pair, weight] : terms) pairs.push_back(pair);
    return pairs;
}

std::vector<std::int64_t> elements_of(const std::vector<Pair>& pairs, bool first_input) {
    std::set<std::int64_t> elements;
    for (const auto& [i, j] : pairs) elements.insert(first_input ? i : j);
    return {elements.begin(), elements.end()};
}

double overlap(const std::vector<Pair>& has, const std::vector<Pair>& should, bool first_input) {
    const std::vector<std::int64_t> used = elements_of(has, first_input);
    const std::vector<std::int64_t> wanted = elements_of(should, first_input);
    const auto is_wanted = [&](std::int64_t element) {
        return std::binary_search(wanted.begin(), wanted.end(), element);
    };
    return static_cast<double>(std::count_if(used.begin(), used.end(), is_wanted)) /
           static_cast<double>(std::max<std::size_t>(used.size(), 1));
}

bool is_column_major(const DenseForm& form) {
    return form.shape.m > 1 && form.shape.n > 1 && form.axes[0].a == 1 && form.step.second == 1;
}

std::string cell_name(const DenseForm& form, std::int64_t cell) {
    if (form.shape.m == 1 || form.shape.n == 1) return sformat("element {}", cell);
    Cell at = form.position(cell);
    const std::string batch =
        form.axes.size() > 2 ? sformat("batch {}, ", at.row / form.shape.m) : "";
    at.row %= form.shape.m;
    if (is_column_major(form)) std::swap(at.row, at.col);
    return sformat("{}row {}, column {}", batch, at.row, at.col);
}

}  // namespace clinic::checker

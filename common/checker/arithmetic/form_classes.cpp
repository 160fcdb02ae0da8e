#include "checker/arithmetic/form_classes.hpp"

#include <algorithm>
#include <array>

namespace clinic::checker {
namespace {

/// A pointer into the middle of a buffer is a view of part of it.
bool has_view(const sim::Launch& launch) {
    return std::any_of(
        launch.pointers.begin(), launch.pointers.end(), [](const sim::PointerArgument& pointer) {
            return pointer.region != nullptr && *pointer.slot > pointer.region->base &&
                   pointer.region->holds(*pointer.slot);
        });
}

/// Whether the arguments ask for the sizes `used`, where the buffers have room for `full`.
bool asks_for(const sim::Launch& launch, Shape used, const Shape& full) {
    // The same cells, read as the transposed product, need no other sizes.
    if (used.m == full.n && used.n == full.m) std::swap(used.m, used.n);
    const std::array<Pair, 3> sizes{{{used.m, full.m}, {used.n, full.n}, {used.k, full.k}}};
    return has_view(launch) || std::all_of(sizes.begin(), sizes.end(), [&](const Pair& size) {
               // A loop up to m instead of k also uses a size that was passed: as m, and as often
               // as k is.
               const auto other_roles =
                   std::count(sizes.begin(), sizes.end(), Pair{size.first, size.first});
               const std::int64_t per_role =
                   std::max<std::int64_t>(1, times_passed(launch, size.second));
               return size.first == size.second ||
                      times_passed(launch, size.first) > other_roles * per_role;
           });
}

/// The steps through one input, each with its count, the smallest first.
std::vector<Pair> steps_through(const Form& form, bool first_input) {
    std::vector<Pair> steps{{std::abs(first_input ? form.step.first : form.step.second), form.k}};
    for (const FormAxis& axis : form.axes) {
        const std::int64_t step = std::abs(first_input ? axis.a : axis.b);
        if (step != 0) steps.emplace_back(step, axis.count);
    }
    std::sort(steps.begin(), steps.end());
    return steps;
}

/// How the rows (or columns) of one input lie.
FormClass classify_input(const Form& form, const Numbers& input, bool first_input) {
    std::int64_t reach = 1;
    std::int64_t elements = 1;
    bool overlaps = false;
    for (const auto& [step, count] : steps_through(form, first_input)) {
        overlaps |= step < reach;
        reach += step * (count - 1);
        elements *= count;
    }
    if (!overlaps) return FormClass::product;
    // Rows that could not all fit side by side overlap by design.
    return elements > input.size() ? FormClass::no_product : FormClass::suspect;
}

/// Whether a form is a corner of a dense one, or fills its output with something less.
bool falls_short_of(const Form& form, const DenseForm& dense) {
    const auto is_dense_axis = [&](const FormAxis& axis) {
        return std::any_of(dense.axes.begin(), dense.axes.end(), [&](const FormAxis& other) {
            return axis.a == other.a && axis.b == other.b;
        });
    };
    const Shape shape = shape_of(form);
    const bool fills_output =
        (shape.m == dense.shape.m && shape.n == dense.shape.n) ||
        (form.axes.size() == 1 && shape.m == dense.shape.n && dense.shape.m == 1);
    // Rows that lie some other distance apart are those of a matrix that the dense form is not.
    const std::array<std::int64_t, 5> sizes{1, dense.shape.m, dense.shape.n, dense.k, form.k};
    const auto steps_by_a_size = [&](const FormAxis& axis) {
        const std::int64_t step = std::max(axis.a, axis.b);
        return step == 0 || std::find(sizes.begin(), sizes.end(), step) != sizes.end();
    };
    return (fills_output && std::all_of(form.axes.begin(), form.axes.end(), steps_by_a_size)) ||
           ((form.k == 1 || form.step == dense.step) &&
            std::all_of(form.axes.begin(), form.axes.end(), is_dense_axis));
}

}  // namespace

FormClass classify_form(const sim::Launch& launch, const Numbers& a, const Numbers& b,
                        const Form& form, const std::vector<DenseForm>& dense) {
    const auto count_axes = [&](bool moves_a, bool moves_b) {
        return std::count_if(form.axes.begin(), form.axes.end(), [&](const FormAxis& axis) {
            return (axis.a != 0) == moves_a && (axis.b != 0) == moves_b;
        });
    };
    const bool repeats = count_axes(false, false) > 0;
    const bool batched =
        count_axes(true, true) > 0 || count_axes(true, false) > 1 || count_axes(false, true) > 1;
    const bool is_short =
        !batched && std::any_of(dense.begin(), dense.end(), [&](const DenseForm& full) {
            return full.k > 1 && falls_short_of(form, full) &&
                   !asks_for(launch, shape_of(form), full.shape);
        });

    if (form.axes.empty()) return FormClass::no_product;
    if (form.k == 1) return is_short && !repeats ? FormClass::suspect : FormClass::no_product;
    if (repeats || form.step.first == 0 || form.step.second == 0) return FormClass::suspect;
    if (count_axes(true, false) + count_axes(false, true) == 0) return FormClass::no_product;
    for (const FormClass kind : {classify_input(form, a, true), classify_input(form, b, false)}) {
        if (kind != FormClass::product) return is_short ? FormClass::suspect : kind;
    }
    return is_short ? FormClass::suspect : FormClass::product;
}

const DenseForm* lost_to_a_wrong_k(const sim::Launch& launch, const Form& form,
                                   const std::vector<DenseForm>& dense) {
    if (dense.empty() || form.axes.size() != 2 || has_view(launch)) return nullptr;
    const Shape used = shape_of(form);
    const Shape& full = dense.front().shape;
    // Any other distance between its rows makes it a corner of some larger matrix.
    const auto lies_as_expected = [&](bool first_input) {
        const std::vector<Pair> steps = steps_through(form, first_input);
        const bool rows_run_along_k = (first_input ? form.step.first : form.step.second) == 1;
        return steps.size() == 2 && steps[0].first == 1 &&
               (steps[1].first == steps[0].second ||
                (rows_run_along_k && steps[1].first == full.k));
    };
    const bool borrowed = (used.k == used.m || used.k == used.n) && used.k < full.k;
    const bool fills_output = used.m * used.n == full.m * full.n;
    return borrowed && fills_output && lies_as_expected(true) && lies_as_expected(false)
               ? &dense.front()
               : nullptr;
}

bool pads_its_output(const sim::Launch& launch, const Form& form) {
    if (form.axes.empty()) return false;
    const auto was_passed = [&](const FormAxis& axis) {
        return times_passed(launch, axis.count) > 0;
    };
    const bool has_gaps = form.axes.size() > 1 && form.axes[1].c > form.axes[0].count;
    return has_view(launch) ||
           (has_gaps && (launch.integers.empty() ||
                         std::all_of(form.axes.begin(), form.axes.begin() + 2, was_passed)));
}

bool leaves_cells_on_purpose(const sim::Launch& launch, const Cells& cells, const DenseForm& form) {
    if (is_triangle(form, cells, form.shape.m * form.shape.n)) return true;
    const Cell corner = form.position(cells.back());
    const Shape used{corner.row + 1, corner.col + 1, form.k};
    return used.m * used.n == cells.size() && asks_for(launch, used, form.shape);
}

std::int64_t times_passed(const sim::Launch& launch, std::int64_t value) {
    return std::count(launch.integers.begin(), launch.integers.end(), value);
}

bool is_triangle(const DenseForm& form, const Cells& cells, std::int64_t out_of) {
    const auto side = [&](int sign) {
        const auto is_across = [&](std::int64_t cell) {
            const Cell position = form.position(cell);
            return sign * (position.row - position.col) < 0;
        };
        return cells.find(is_across) < 0;
    };
    return form.shape.m == form.shape.n && form.shape.m > 2 && 4 * cells.size() >= out_of &&
           (side(1) || side(-1));
}

std::optional<Pair> range_on_diagonal(const DenseForm& form, std::int64_t cell,
                                      const Terms& terms) {
    const std::vector<Pair> all = form.terms_of(cell);
    const auto has = [&](const Pair& pair) { return terms.contains(pair); };
    const std::int64_t begin = std::find_if(all.begin(), all.end(), has) - all.begin();
    const std::int64_t end = begin + std::ssize(terms);
    if (terms.empty() || end > form.k || !std::all_of(all.begin() + begin, all.begin() + end, has))
        return std::nullopt;
    const Cell at = form.position(cell);
    const auto touches = [&](std::int64_t index, std::int64_t size) {
        return size == form.k && begin - 1 <= index && index <= end;
    };
    return touches(at.row, form.shape.m) || touches(at.col, form.shape.n)
               ? std::optional(Pair(begin, end))
               : std::nullopt;
}

}  // namespace clinic::checker

#include "checker/product/extras.hpp"

#include <algorithm>
#include <cmath>
#include <limits>

#include "checker/product/rounding.hpp"

namespace clinic::checker {
namespace {

constexpr double old_value = 64;

/// A cell of one term, which is 1 × 1, shows the factor with no rounding.
double exact_scale(Probe& probe, const Form& form) {
    const std::int64_t cell = probe.sample.begin()->first;
    probe.isolate_term(*form.start_of(cell));
    return probe.run_cell(cell);
}

/// The element of a bias that a cell would get. 0 if it has no such element.
double bias_at(const Probe& probe, const Form& form, const Layout& layout, std::int64_t cell) {
    const Roles roles = roles_of(form);
    const auto steps = [&](const FormAxis& axis) {
        return axis.c == 0 ? 0 : (cell - form.first_cell) / axis.c % axis.count;
    };
    const std::int64_t index = steps(roles.rows) * layout.row_step +
                               steps(roles.cols) * layout.col_step +
                               steps(roles.batch) * layout.batch_step;
    return index < probe.others.front().size() ? probe.others.front().get(index) : 0;
}

/// Tries a third input as a row, as a column and as a whole matrix.
std::optional<Bias> measure_bias(Probe& probe, const Form& form) {
    const ProbeInput& input = probe.others.front();
    const Roles roles = roles_of(form);
    probe.a.clear();
    input.randomize(6, probe.narrowest ? 255 : 1 << 20);
    const Sample values = probe.run();
    for (const Layout& layout : {Layout{input.type, 0, 1}, Layout{input.type, 1, 0},
                                 Layout{input.type, roles.rows.c, roles.cols.c, roles.batch.c}}) {
        const auto [first, value] = *values.begin();
        const double weight = value / bias_at(probe, form, layout, first);
        const auto fits = [&](const auto& cell) {
            const double bias = bias_at(probe, form, layout, cell.first);
            return bias != 0 && probe.tolerance().accepts(cell.second, {bias, bias}, weight, 1);
        };
        if (weight != 0 && std::ranges::all_of(values, fits))
            return Bias{weight, layout, input.region->base};
    }
    return std::nullopt;
}

/// Whether the extras account for the values, which a run on an output of `old_value` gave.
bool explains(const Probe& probe, const Form& form, const Extras& extras, const Sample& values,
              const ShortFloats& coarse = {}) {
    Evaluator evaluate(form, probe.a, probe.b);
    return std::ranges::all_of(values, [&](const auto& cell) {
        const TermSum sum = evaluate(cell.first).value_or(TermSum{});
        double rest = extras.beta * old_value + extras.constant;
        if (extras.bias.weight != 0)
            rest += extras.bias.weight * bias_at(probe, form, extras.bias.layout, cell.first);
        const double result = extras.alpha * sum.sum + rest;
        const double magnitude = std::abs(extras.alpha) * sum.magnitude + std::abs(rest);
        const double value = cell.second + extras.constant;
        const double due = extras.rectified && result < 0 ? 0 : result;
        // Garbage, and what no float can hold, shows nothing.
        return !(magnitude < std::numeric_limits<float>::max()) ||
               std::abs(value - due) <= coarse.error_bound(form.k, magnitude) ||
               probe.tolerance().accepts(value, {due, magnitude}, 1, form.k, Roundings::one_way);
    });
}

/// Those need not be whole numbers, so their rounding shows.
bool explains_own_inputs(Probe& probe, const Form& form, const Extras& extras) {
    const Sample values = probe.run_own(old_value);
    if (explains(probe, form, extras, values)) return true;
    for (const ProbeInput& other : probe.others) other.clear();
    const ShortFloats coarse{short_factors_of(probe, form), extras.short_sum};
    for (const ProbeInput& other : probe.others) other.randomize(6);
    probe.restore();
    return explains(probe, form, extras, values, coarse);
}

/// Floats that are summed in a double come out with one rounding, and not with thousands.
ElementType type_of_sum(Probe& probe, const Form& form, const Extras& extras) {
    if (probe.c.type != ElementType::float32 || probe.narrowest) return sum_type_for(probe.c.type);
    constexpr std::uint64_t fine = 1 << 20;
    for (const double unit : {1.0, 1.7, 2.3}) {
        probe.randomize(fine, unit / fine);
        const Sample values = probe.run();
        Evaluator evaluate(form, probe.a, probe.b);
        const bool exact = std::ranges::all_of(values, [&](const auto& cell) {
            return cell.second == static_cast<float>(extras.alpha * evaluate(cell.first)->sum);
        });
        if (!exact) return ElementType::float32;
    }
    return ElementType::float64;
}

bool fits_in(const Numbers& numbers, std::int64_t first, const Layout& layout, std::int64_t rows,
             std::int64_t cols, std::int64_t batches) {
    return first >= 0 && std::min({layout.row_step, layout.col_step, layout.batch_step}) >= 0 &&
           first + (rows - 1) * layout.row_step + (cols - 1) * layout.col_step +
                   (batches - 1) * layout.batch_step <
               numbers.size();
}

}  // namespace

Extras measure_extras(Probe& probe, const Form& form, double scale,
                      std::optional<ElementType> short_sum) {
    Extras extras;
    extras.short_sum = short_sum;
    extras.constant = probe.constant;
    extras.alpha =
        scale == 1 || probe.a.region == probe.b.region ? scale : exact_scale(probe, form);
    if (probe.launch.use_of(*probe.c.region)->read_code != 0) {
        probe.a.clear();
        extras.beta = probe.run_cell(probe.sample.begin()->first, old_value) / old_value;
    }
    const std::optional<Bias> bias =
        probe.others.size() == 1 ? measure_bias(probe, form) : std::nullopt;
    extras.bias = bias.value_or(Bias{});
    if (!bias && !probe.others.empty()) {
        extras.doubt = "that is with its other inputs set to 0";
    } else {
        // So far all numbers were positive, and an activation may have left them alone.
        probe.randomize();
        if (bias) probe.others.front().randomize(6);
        if (traits_of(probe.a.type).is_signed && traits_of(probe.c.type).is_signed)
            probe.fill(probe.a, 1, -1);
        const Sample values = probe.run(old_value);
        // Each of the extras may be rounded by itself.
        const ShortFloats coarse{probe.narrowest};
        extras.rectified = !explains(probe, form, extras, values, coarse);
        if (extras.rectified && !explains(probe, form, extras, values, coarse)) {
            extras.rectified = false;
            extras.doubt = "that holds for positive inputs; negative sums come out changed";
        }
    }
    // The program's own numbers may be larger than any so far, and meet a clamp or a modulus.
    if (extras.doubt.empty() && !explains_own_inputs(probe, form, extras))
        extras.doubt =
            "that holds for small numbers; with the program's own, the sums come out changed";
    for (const ProbeInput& other : probe.others) other.clear();
    return extras;
}

std::optional<Recipe> recipe_for(Probe& probe, const Form& form, const Extras& extras) {
    const auto [rows, cols, batch, batches, a_is_left] = roles_of(form);
    const auto ordered = [a_is_left = a_is_left](const Pair& pair) {
        return a_is_left ? pair : Pair{pair.second, pair.first};
    };
    const ProbeInput& left = a_is_left ? probe.a : probe.b;
    const ProbeInput& right = a_is_left ? probe.b : probe.a;
    const Pair first = ordered(form.first_term);
    const Pair step = ordered(form.step);
    const Pair batch_step = ordered({batch.a, batch.b});
    const auto [m, n, k] = shape_of(form);
    const ProductSpec spec{{m, n, k},
                           {left.type, rows.a + rows.b, step.first, batch_step.first},
                           {right.type, step.second, cols.a + cols.b, batch_step.second},
                           {probe.c.type, rows.c, cols.c, batch.c},
                           type_of_sum(probe, form, extras),
                           extras.alpha,
                           extras.beta,
                           batches};
    const bool rounds = probe.c.are_integers() && (!left.are_integers() || !right.are_integers() ||
                                                   extras.alpha != std::round(extras.alpha));
    if (!extras.doubt.empty() || batches != batch.count || rounds ||
        !fits_in(left, first.first, spec.a, m, k, batches) ||
        !fits_in(right, first.second, spec.b, k, n, batches) ||
        !fits_in(probe.c, form.first_cell, spec.c, m, n, batches) ||
        (extras.bias.weight != 0 &&
         !fits_in(probe.others.front(), 0, extras.bias.layout, m, n, batches)))
        return std::nullopt;
    return Recipe{spec,
                  {left.address_of(first.first), right.address_of(first.second),
                   probe.c.address_of(form.first_cell)},
                  extras.bias,
                  extras.constant,
                  extras.rectified};
}

}  // namespace clinic::checker

#include "checker/product/precision.hpp"

#include <algorithm>
#include <cmath>
#include <functional>

#include "checker/findings/describe.hpp"
#include "checker/findings/findings.hpp"
#include "protocol/lessons.hpp"
#include "support/format.hpp"

namespace clinic::checker {
namespace {

constexpr double int_range = 4294967296;

/// A cell with a wrong value.
struct Miss {
    std::int64_t cell;
    double value;
    double exact;
};

using Acceptable = std::function<bool(double value, const TermSum& expected)>;
/// Whether one cell's value shows that the launch does not have a fault.
using Alibi = std::function<bool(double value)>;

/// Runs the sample on the inputs as they are, and returns its first unacceptable cell.
std::optional<Miss> first_miss(Probe& probe, const Form& form, double scale,
                               const Acceptable& acceptable, const Alibi& alibi = {}) {
    const Sample values = probe.run();
    if (alibi && std::ranges::any_of(values, alibi, &Sample::value_type::second))
        return std::nullopt;
    Evaluator evaluate(form, probe.a, probe.b);
    for (const auto& [cell, value] : values) {
        TermSum expected = evaluate(cell).value_or(TermSum{});
        expected = {scale * expected.sum, std::abs(scale) * expected.magnitude};
        if (std::isfinite(expected.sum) && !acceptable(value, expected))
            return Miss{cell, value, expected.sum};
    }
    return std::nullopt;
}

/// Tries the random inputs that the probe holds, then the program's own. It is an error if those
/// fail too, and otherwise has the pattern's severity.
std::optional<Finding> try_inputs(Probe& probe, const Form& form, double scale,
                                  const Acceptable& acceptable, Finding pattern,
                                  const Alibi& alibi = {}) {
    const std::optional<Miss> random = first_miss(probe, form, scale, acceptable, alibi);
    if (!random) return std::nullopt;
    probe.restore();
    const std::optional<Miss> own = first_miss(probe, form, scale, acceptable);
    const Miss& miss = own ? *own : *random;

    Finding finding =
        finding_at(probe.adding_place(probe.follow(miss.cell).summing),
                   own ? Severity::error : pattern.severity, pattern.kind, pattern.message);
    const int digits = probe.c.type == ElementType::float32 ? 7 : 15;
    finding.details = {sformat("on {} inputs, element {} of {} is {:.{}g} and should be {:.{}g}",
                               own && probe.context.has_own_inputs ? "your" : "random", miss.cell,
                               name_of(*probe.c.region), miss.value, digits, miss.exact, digits)};
    if (!own && probe.context.has_own_inputs)
        finding.details.emplace_back(
            "the program's own inputs hide this: with them the result is right");
    finding.advice = std::move(pattern.advice);
    finding.lesson = lesson_on::accumulator_type;
    return finding;
}

Finding pattern_of(Severity severity, const char* kind, const char* message, const char* advice) {
    Finding finding = finding_at({}, severity, kind, message);
    finding.advice = advice;
    return finding;
}

/// A cell, run or not, whose sum on the present inputs is too large for an int. Where the inputs
/// grow along their rows, a sample of the cells may have none.
std::optional<Miss> find_large_sum(const Probe& probe, const Form& form) {
    constexpr std::int64_t tries = 61;
    Evaluator evaluate(form, probe.a, probe.b);
    for (std::int64_t i = tries; i > 0; --i) {
        const std::int64_t cell = probe.cells[(probe.cells.size() - 1) * i / tries];
        const double sum = evaluate(cell).value_or(TermSum{}).sum;
        if (std::abs(sum) > traits_of(ElementType::int32).largest_exact + 1) {
            return Miss{cell, std::remainder(sum, int_range), sum};
        }
    }
    return std::nullopt;
}

std::optional<Finding> check_overflow(Probe& probe, const Form& form) {
    const ElementType type =
        element_size(probe.c.type) < sizeof(int) ? probe.c.type : ElementType::int32;
    const double largest = traits_of(type).largest_exact;
    const std::string a_type =
        sformat("{} {}", type_name(type).find_first_of("iu") == 0 ? "an" : "a", type_name(type));
    probe.restore();
    bool all_exact = true;
    auto miss = first_miss(probe, form, 1, [&](double value, const TermSum& expected) {
        all_exact = all_exact && value == expected.sum;
        return std::abs(expected.sum) <= largest || std::abs(value - expected.sum) < largest / 2;
    });
    const std::int64_t shown = miss ? miss->cell : probe.sample.begin()->first;
    if (all_exact && probe.c.type == ElementType::int32) miss = find_large_sum(probe, form);
    if (!miss || probe.c.type == ElementType::uint32) return std::nullopt;
    Finding finding = error_at(probe.adding_place(probe.follow(shown).summing), "precision",
                               "the sum overflows " + a_type);
    finding.details = {sformat("on {} inputs, element {} of {} {} {:.0f} and should be {:.0f}",
                               probe.context.has_own_inputs ? "your" : "random", miss->cell,
                               name_of(*probe.c.region), all_exact ? "would wrap round to" : "is",
                               miss->value, miss->exact)};
    finding.advice =
        sformat("{} ends at {:.0f}: multiply, sum and store in {}, or use smaller numbers", a_type,
                largest, type == ElementType::int32 ? "long long" : "int");
    finding.lesson = lesson_on::accumulator_type;
    return finding;
}

std::optional<Finding> check_integers(Probe& probe, const Form& form) {
    if (std::optional<Finding> overflow = check_overflow(probe, form)) return overflow;
    if (element_size(probe.c.type) < sizeof(int)) return std::nullopt;
    if (element_size(probe.c.type) > sizeof(int)) {
        probe.randomize(1 << 18);
        const auto does_not_wrap = [](double value, const TermSum& expected) {
            return value == expected.sum || std::fmod(value - expected.sum, int_range) != 0;
        };
        if (auto finding = try_inputs(
                probe, form, 1, does_not_wrap,
                pattern_of(Severity::warning, "precision",
                           "the result has 64 bits, but is worked out in an int, which has 32",
                           "give the products and the sum the result's type")))
            return finding;
    }
    // As large as they can be with no overflow, and so far beyond a float's 24 bits.
    probe.randomize(
        std::max<std::uint64_t>(1, std::lround(std::sqrt(2e9 / static_cast<double>(form.k)))));
    constexpr double exact_in_double = 1e15;
    const auto exact_or_no_rounding = [](double value, const TermSum& expected) {
        const double error = std::abs(value - expected.sum);
        return error == 0 || error > 1e-3 * expected.magnitude ||
               expected.magnitude > exact_in_double;
    };
    return try_inputs(probe, form, 1, exact_or_no_rounding,
                      pattern_of(Severity::warning, "precision",
                                 "ints are summed in a float, which rounds them above 16777216",
                                 "give the sum, and any tiles, the matrices' own type"));
}

std::optional<Finding> check_floats(Probe& probe, const Form& form, double scale) {
    constexpr std::uint64_t fine = 1 << 20;
    if (probe.narrowest) {
        // A short float has a fraction only while it is small.
        probe.randomize();
        probe.fill(probe.a, 1, 3.0 / 128);
    } else {
        probe.randomize(fine, 3.7 / fine);
    }
    const auto is_right = [&](double value, const TermSum& expected) {
        return probe.tolerance().accepts(value, expected, 1, form.k, Roundings::one_way);
    };
    const auto has_fraction = [&](double value) {
        const double sum = value / scale;
        return !(std::abs(sum - std::round(sum)) <= 1e-6 * std::abs(sum));
    };
    if (auto finding =
            try_inputs(probe, form, scale, is_right,
                       pattern_of(Severity::error, "wrong-product",
                                  "the products are summed in an int, which drops their fractions",
                                  "give the sum, and any tiles, the matrices' own type"),
                       has_fraction)) {
        return finding;
    }

    const bool all_double = probe.a.type == ElementType::float64 &&
                            probe.b.type == ElementType::float64 &&
                            probe.c.type == ElementType::float64;
    if (!all_double || scale != 1) return std::nullopt;
    probe.randomize(fine, 3.7 / fine);
    const auto is_not_float_error = [](double value, const TermSum& expected) {
        const double error = std::abs(value - expected.sum);
        return error <= 1e-11 * expected.magnitude || error > 1e-3 * expected.magnitude;
    };
    return try_inputs(probe, form, 1, is_not_float_error,
                      pattern_of(Severity::warning, "precision",
                                 "doubles are summed in a float, which keeps 7 of their 16 digits",
                                 "give the sum, and any tiles, the matrices' own type"));
}

/// The cell that is furthest off on the program's own inputs, if it is off by far more than any
/// rounding of a result. A cell whose terms cancel is held to the size of the others.
std::optional<Miss> worst_loss(Probe& probe, const Form& form, double scale) {
    constexpr double tolerated = 0.05;
    const Sample values = probe.run_own();
    Evaluator evaluate(form, probe.a, probe.b);
    std::optional<Miss> worst;
    double most_lost = 0;
    double largest = 0;
    for (const auto& [cell, value] : values) {
        const double exact = scale * evaluate(cell).value_or(TermSum{}).sum;
        // What becomes of a negative sum may be an activation's doing.
        if (!std::isfinite(exact) || (exact < 0 && std::isfinite(value))) continue;
        largest = std::max(largest, std::abs(exact));
        const double lost = std::isfinite(value) ? std::abs(value - exact) : HUGE_VAL;
        if (lost <= most_lost) continue;
        most_lost = lost;
        worst = {cell, value, exact};
    }
    // Below this, a half loses digits whatever is done.
    constexpr double least_normal = 0x1p-14;
    const double underflow = least_normal * static_cast<double>(form.k);
    return most_lost > tolerated * std::max(largest, underflow) ? worst : std::nullopt;
}

/// Short sums are a fair choice, so only what they do to the program's own numbers counts.
std::optional<Finding> check_short_floats(Probe& probe, const Form& form, double scale,
                                          std::optional<ElementType> short_sum) {
    if (!short_sum && probe.c.type != ElementType::float16) return std::nullopt;
    const std::optional<Miss> miss = worst_loss(probe, form, scale);
    if (!miss) return std::nullopt;
    const ElementTraits& type = traits_of(short_sum.value_or(probe.c.type));
    const bool overflows = !std::isfinite(miss->value);
    const bool is_too_large = std::abs(miss->exact) > type.largest;
    if (!short_sum && !(overflows && is_too_large)) return std::nullopt;

    Finding finding = finding_at(
        short_sum ? probe.adding_place(probe.follow(miss->cell).summing) : probe.storing_place(),
        probe.context.has_own_inputs ? Severity::error : Severity::warning, "precision",
        overflows ? sformat("the sum overflows a {}", type.name)
                  : sformat("the sum is kept in a {}, which has too few digits for it", type.name));
    finding.details = {sformat("on {} inputs, element {} of {} is {:.6g} and should be {:.6g}",
                               probe.context.has_own_inputs ? "your" : "random", miss->cell,
                               name_of(*probe.c.region), miss->value, miss->exact)};
    finding.lesson = lesson_on::half_precision;
    if (is_too_large) {
        finding.advice =
            sformat("a {} ends at {:g}: sum and store in float, or use smaller numbers", type.name,
                    type.largest);
        return finding;
    }
    if (const double sum = std::abs(miss->value / scale); std::isnormal(sum)) {
        finding.details.push_back(sformat(
            "from {:g} on, a {} moves in steps of {:g}, and every addition is rounded to a step",
            std::exp2(std::ilogb(sum)), type.name,
            std::ldexp(2 * type.rounding_unit, std::ilogb(sum))));
    }
    finding.advice = sformat("keep the {} in float, and round to {} only once, at the store",
                             probe.launch.tensor ? "accumulator" : "sum", type.name);
    return finding;
}

}  // namespace

std::optional<Finding> check_arithmetic(Probe& probe, const Form& form, double scale,
                                        std::optional<ElementType> short_sum) {
    if (!probe.c.are_integers()) {
        // The tensor cores have no way to sum floats in an int.
        const bool may_drop_fractions =
            !probe.launch.tensor && !(probe.a.are_integers() && probe.b.are_integers());
        if (auto finding = may_drop_fractions ? check_floats(probe, form, scale) : std::nullopt)
            return finding;
        return check_short_floats(probe, form, scale, short_sum);
    }
    return probe.a.are_integers() && probe.b.are_integers() && scale == 1
               ? check_integers(probe, form)
               : std::nullopt;
}

}  // namespace clinic::checker

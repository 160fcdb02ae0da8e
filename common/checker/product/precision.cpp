#include "checker/product/precision.hpp"

#include <algorithm>
#include <cmath>
#include <functional>

#include "checker/findings/describe.hpp"
#include "checker/findings/findings.hpp"
#include "checker/findings/source_code.hpp"
#include "checker/findings/summary.hpp"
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

using Acceptable = std::function<bool(double value, const Expected& expected)>;

/// Runs the sample on the inputs as they are, and returns its first unacceptable cell.
std::optional<Miss> first_miss(Probe& probe, const Form& form, double scale,
                               const Acceptable& acceptable) {
    const Sample values = probe.run();
    Evaluator evaluate(form, probe.a, probe.b);
    for (const auto& [cell, value] : values) {
        Expected expected = evaluate(cell).value_or(Expected{});
        expected = {scale * expected.sum, std::abs(scale) * expected.magnitude};
        if (std::isfinite(expected.sum) && !acceptable(value, expected))
            return Miss{cell, value, expected.sum};
    }
    return std::nullopt;
}

/// Tries the random inputs that the probe holds, then the program's own. It is an error if those
/// fail too, and otherwise has the pattern's severity.
std::optional<Finding> try_inputs(Probe& probe, const Form& form, double scale,
                                  const Acceptable& acceptable, Finding pattern) {
    const std::optional<Miss> random = first_miss(probe, form, scale, acceptable);
    if (!random) return std::nullopt;
    probe.restore();
    const std::optional<Miss> own = first_miss(probe, form, scale, acceptable);
    const Miss& miss = own ? *own : *random;

    Finding finding =
        finding_at(adding_line(probe.follow(miss.cell).summing),
                   own ? Severity::error : pattern.severity, pattern.kind, pattern.message);
    const int digits = probe.c.type == ElementType::float32 ? 7 : 15;
    finding.details = {sformat("on {} inputs, element {} of {} is {:.{}g} and should be {:.{}g}",
                               own && has_own_inputs() ? "your" : "random", miss.cell,
                               name_of(*probe.c.region), miss.value, digits, miss.exact, digits)};
    if (!own && has_own_inputs())
        finding.details.emplace_back(
            "the program's own inputs hide this: with them the result is right");
    finding.advice = std::move(pattern.advice);
    finding.lesson = "06_accumulator_type";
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
        const double sum = evaluate(cell).value_or(Expected{}).sum;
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
    auto miss = first_miss(probe, form, 1, [&](double value, const Expected& expected) {
        all_exact = all_exact && value == expected.sum;
        return std::abs(expected.sum) <= largest || std::abs(value - expected.sum) < largest / 2;
    });
    const std::int64_t shown = miss ? miss->cell : probe.sample.begin()->first;
    if (all_exact && probe.c.type == ElementType::int32) miss = find_large_sum(probe, form);
    if (!miss || probe.c.type == ElementType::uint32) return std::nullopt;
    Finding finding = error_at(adding_line(probe.follow(shown).summing), "precision",
                               "the sum overflows " + a_type);
    finding.details = {sformat("on {} inputs, element {} of {} {} {:.0f} and should be {:.0f}",
                               has_own_inputs() ? "your" : "random", miss->cell,
                               name_of(*probe.c.region), all_exact ? "would wrap round to" : "is",
                               miss->value, miss->exact)};
    finding.advice =
        sformat("{} ends at {:.0f}: multiply, sum and store in {}, or use smaller numbers", a_type,
                largest, type == ElementType::int32 ? "long long" : "int");
    finding.lesson = "06_accumulator_type";
    return finding;
}

std::optional<Finding> check_integers(Probe& probe, const Form& form) {
    if (std::optional<Finding> overflow = check_overflow(probe, form)) return overflow;
    if (element_size(probe.c.type) < sizeof(int)) return std::nullopt;
    if (element_size(probe.c.type) > sizeof(int)) {
        probe.randomize(1 << 18);
        const auto does_not_wrap = [](double value, const Expected& expected) {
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
    const auto exact_or_no_rounding = [](double value, const Expected& expected) {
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
    probe.randomize(fine, 3.7 / fine);
    const auto keeps_fractions = [&](double value, const Expected& expected) {
        const double sum = value / scale;
        return probe.is_close(value, expected, 1, form.k * form.k) ||
               std::abs(sum - std::round(sum)) > 1e-6 * std::abs(sum);
    };
    if (auto finding =
            try_inputs(probe, form, scale, keeps_fractions,
                       pattern_of(Severity::error, "wrong-product",
                                  "the products are summed in an int, which drops their fractions",
                                  "give the sum, and any tiles, the matrices' own type"))) {
        return finding;
    }

    const bool all_double = probe.a.type == ElementType::float64 &&
                            probe.b.type == ElementType::float64 &&
                            probe.c.type == ElementType::float64;
    if (!all_double || scale != 1) return std::nullopt;
    probe.randomize(fine, 3.7 / fine);
    const auto is_not_float_error = [](double value, const Expected& expected) {
        const double error = std::abs(value - expected.sum);
        return error <= 1e-11 * expected.magnitude || error > 1e-3 * expected.magnitude;
    };
    return try_inputs(probe, form, 1, is_not_float_error,
                      pattern_of(Severity::warning, "precision",
                                 "doubles are summed in a float, which keeps 7 of their 16 digits",
                                 "give the sum, and any tiles, the matrices' own type"));
}

}  // namespace

std::optional<Finding> check_arithmetic(Probe& probe, const Form& form, double scale) {
    if (!probe.c.are_integers()) {
        return probe.a.are_integers() && probe.b.are_integers() ? std::nullopt
                                                                : check_floats(probe, form, scale);
    }
    return probe.a.are_integers() && probe.b.are_integers() && scale == 1
               ? check_integers(probe, form)
               : std::nullopt;
}

}  // namespace clinic::checker

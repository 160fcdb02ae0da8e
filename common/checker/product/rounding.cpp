#include "checker/product/rounding.hpp"

#include <algorithm>

namespace clinic::checker {
namespace {

/// The short float that a kernel rounds its wider inputs to, if any.
std::optional<ElementType> short_factor_of(Probe& probe, const Form& form) {
    if (probe.a.are_integers() || probe.a.region == probe.b.region) return std::nullopt;
    const std::int64_t cell = probe.sample.begin()->first;
    const Pair term = *form.start_of(cell);
    probe.isolate_term(term);
    const double of_one = probe.run_cell(cell);
    for (const ElementType type : {ElementType::bfloat16, ElementType::float16}) {
        const double nearly_one = 1 + traits_of(type).rounding_unit / 2;
        probe.a.assign([=](std::int64_t i) { return i == term.first ? nearly_one : 0; });
        if (probe.run_cell(cell) == of_one) return type;
    }
    return std::nullopt;
}

}  // namespace

std::optional<ElementType> short_sum_of(Probe& probe, const Form& form) {
    if (const auto& tensor = probe.launch.tensor)
        return is_short_float(tensor->sums) ? std::optional(tensor->sums) : std::nullopt;
    if (!probe.narrowest || form.k < 4 || probe.a.region == probe.b.region ||
        !traits_of(probe.a.type).is_signed)
        return std::nullopt;

    // The sum is x + 1 - x. It is the third term that is 1, since a half2 sums every other one.
    const std::int64_t cell = probe.sample.begin()->first;
    const std::vector<Pair> terms = form.terms_of(cell);
    const auto loses_one_beside = [&](ElementType type) {
        constexpr double factor = 64;
        const double other = 2 * traits_of(type).largest_exact / factor;
        const auto values = [](std::map<std::int64_t, double> some) {
            return [some = std::move(some)](std::int64_t i) {
                return some.contains(i) ? some.at(i) : 0;
            };
        };
        probe.a.assign(
            values({{terms[0].first, other}, {terms[2].first, 1}, {terms.back().first, -other}}));
        probe.b.assign(values(
            {{terms[0].second, factor}, {terms[2].second, 1}, {terms.back().second, factor}}));
        return probe.run_cell(cell) == 0;
    };
    if (!loses_one_beside(ElementType::float16)) return std::nullopt;
    return loses_one_beside(ElementType::bfloat16) ? ElementType::bfloat16 : ElementType::float16;
}

double coarse_error_of(Probe& probe, const Form& form, std::optional<ElementType> short_sum) {
    double unit = 0;
    const auto allow_for = [&](ElementType type) {
        if (is_short_float(type)) unit = std::max(unit, traits_of(type).rounding_unit);
    };
    for (const ElementType type : {probe.a.type, probe.b.type, probe.c.type}) allow_for(type);

    // TF32 has the digits of a half.
    if (const auto& tensor = probe.launch.tensor) {
        allow_for(tensor->factors == ElementType::float32 ? ElementType::float16 : tensor->factors);
    } else if (const std::optional<ElementType> type =
                   unit == 0 ? short_factor_of(probe, form) : std::nullopt) {
        allow_for(*type);
    }

    return coarse_error(unit, short_sum, form.k);
}

}  // namespace clinic::checker

#include "checker/product/rounding.hpp"

namespace clinic::checker {
namespace {

/// The short float that a kernel rounds its wider inputs to, if any.
std::optional<ElementType> inputs_rounded_to(Probe& probe, const Form& form) {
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

std::optional<ElementType> short_factors_of(Probe& probe, const Form& form) {
    const std::optional<sim::TensorUse>& tensor = probe.launch.tensor;
    for (const ElementType type : {ElementType::bfloat16, ElementType::float16}) {
        if (probe.a.type == type || probe.b.type == type || probe.c.type == type ||
            (tensor && tensor->factors == type))
            return type;
    }
    if (!tensor) return inputs_rounded_to(probe, form);
    return tensor->factors == ElementType::float32 ? std::optional(ElementType::float16)
                                                   : std::nullopt;
}

}  // namespace clinic::checker

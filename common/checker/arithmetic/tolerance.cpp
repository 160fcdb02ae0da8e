#include "checker/arithmetic/tolerance.hpp"

#include <algorithm>
#include <limits>

#include "checker/arithmetic/numbers.hpp"
#include "matrix/summation.hpp"

namespace clinic::checker {

bool Tolerance::accepts(double value, const TermSum& expected, double scale, std::int64_t k,
                        Roundings roundings) const {
    const double error = value - scale * expected.sum;
    if (is_integer(output) && std::fmod(error, std::exp2(8 * element_size(output))) == 0)
        return true;
    if (is_integer(output) && element_size(output) < sizeof(int)) return false;

    // A kernel may add in floats, whatever its matrices hold, and scale the sum by a factor that is
    // itself only measured.
    constexpr Summation floats{ElementType::float32, 4};
    // It may also flush what is too small to have all its digits.
    constexpr double least_magnitude =
        std::numeric_limits<float>::min() / std::numeric_limits<float>::epsilon();
    const double magnitude =
        std::abs(scale) * expected.magnitude + std::abs(constant) + least_magnitude;
    const double partials =
        roundings == Roundings::one_way ? static_cast<double>(k) * magnitude / 2 : 0;
    const double result = std::abs(scale * expected.sum) + std::abs(constant);
    return std::abs(error) <= floats.error_bound(k, magnitude, partials) +
                                  (narrowest ? short_rounding(*narrowest, 2 * result) : 0);
}

std::optional<ElementType> Tolerance::narrower_type_in(const Sample& sample) const {
    if (is_integer(output) || narrowest == ElementType::bfloat16) return std::nullopt;
    for (const ElementType type : {ElementType::float16, ElementType::bfloat16}) {
        const auto fits = [&](const auto& cell) {
            return rounded_to(type, cell.second) == cell.second;
        };
        const auto is_large = [&](const auto& cell) {
            return std::abs(cell.second) >= traits_of(type).largest_exact;
        };
        if (type != narrowest && std::ranges::all_of(sample, fits) &&
            std::ranges::any_of(sample, is_large))
            return type;
    }
    return std::nullopt;
}

double short_rounding(ElementType type, double value) {
    if (!is_short_float(type) || !std::isfinite(value)) return 0;
    return traits_of(type).rounding_unit * std::abs(value) + traits_of(type).smallest;
}

double ShortFloats::error_bound(std::int64_t k, double magnitude) const {
    // With so few digits, many roundings in a row go one way.
    const double partials = 1.5 * std::sqrt(static_cast<double>(k)) * magnitude;
    const double of_sum = sum ? Summation{*sum, 2}.error_bound(k, magnitude, partials) : 0;
    if (!factors) return of_sum;
    const double underflow = traits_of(ElementType::float16).smallest * static_cast<double>(k);
    return of_sum + lost_by_cutting(*factors) * magnitude + underflow;
}

}  // namespace clinic::checker

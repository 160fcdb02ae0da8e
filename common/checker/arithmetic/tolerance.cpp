#include "checker/arithmetic/tolerance.hpp"

#include <algorithm>
#include <limits>

#include "checker/arithmetic/numbers.hpp"

namespace clinic::checker {

bool Tolerance::accepts(double value, const TermSum& expected, double scale, std::int64_t k) const {
    const double error = value - scale * expected.sum;
    if (is_integer(output) && std::fmod(error, std::exp2(8 * element_size(output))) == 0)
        return true;
    if (is_integer(output) && element_size(output) < sizeof(int)) return false;
    // A kernel may add in floats, whatever its matrices hold.
    const double step = 2 * traits_of(ElementType::float32).rounding_unit;
    const double magnitude = std::abs(scale) * expected.magnitude + std::abs(constant);
    const double underflow = std::numeric_limits<float>::min();
    const double result = std::abs(scale * expected.sum) + std::abs(constant);
    const double rounding = narrowest ? 2 * traits_of(*narrowest).rounding_unit * result +
                                            traits_of(*narrowest).smallest
                                      : 0;
    return std::abs(error) <=
           rounding + (magnitude * step + underflow) * (8 + std::sqrt(static_cast<double>(k)));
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

double coarse_error(double unit, std::optional<ElementType> short_sum, std::int64_t k) {
    // Each factor may be cut off, which costs two units.
    const double of_sum =
        short_sum ? traits_of(*short_sum).rounding_unit * std::sqrt(static_cast<double>(k)) : 0;
    return 4 * (unit + of_sum);
}

}  // namespace clinic::checker

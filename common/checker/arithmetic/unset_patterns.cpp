#include "checker/arithmetic/unset_patterns.hpp"

#include <bit>
#include <cmath>

namespace clinic::checker {
namespace {

constexpr std::uint32_t gcc_pattern = 0xFEFEFEFE;
constexpr std::uint32_t clang_integer_pattern = 0xAAAAAAAA;
constexpr std::uint32_t clang_float_pattern = 0xFFFFFFFF;  // A NaN that arithmetic passes on.

/// The word of an element that has its sign: on a little-endian machine, the last.
std::uint32_t top_word(const Numbers& output, std::int64_t element) {
    return *sim::at<std::uint32_t>(output.address_of(element + 1) - 4);
}

/// Whether an integer is a pattern, give or take `slack`.
bool is_near_pattern(std::uint32_t word, std::uint32_t slack) {
    return word - gcc_pattern + slack <= 2 * slack ||
           word - clang_integer_pattern + slack <= 2 * slack;
}

}  // namespace

bool is_unset_word(std::uint32_t word, ElementType type) {
    return word == gcc_pattern ||
           word == (is_integer(type) ? clang_integer_pattern : clang_float_pattern);
}

bool is_huge(double value) {
    return !(std::abs(value) < 1e30);
}

bool may_hold_pattern(const Numbers& output, std::int64_t element) {
    constexpr std::uint32_t everyday_sum = 1 << 23;
    if (output.are_integers()) return is_near_pattern(top_word(output, element), everyday_sum);
    return is_huge(output.get(element));
}

bool holds_pattern(const Numbers& output, std::int64_t element, double unit) {
    // Rounding to 16 bits leaves nothing of it but its size.
    if (is_short_float(output.type)) return may_hold_pattern(output, element);
    if (output.are_integers()) return is_near_pattern(top_word(output, element), 0);
    const auto is_multiple_of = [&](double pattern) {
        const double hundredths = std::abs(output.get(element) / (pattern * unit) * 100);
        return hundredths > 0.5 && hundredths < 1e6 &&
               std::abs(hundredths / std::round(hundredths) - 1) < 1e-6;
    };
    return top_word(output, element) == clang_float_pattern ||
           is_multiple_of(std::bit_cast<float>(gcc_pattern)) ||
           is_multiple_of(std::bit_cast<double>(std::uint64_t{gcc_pattern} << 32 | gcc_pattern));
}

}  // namespace clinic::checker

/// @file
/// The two floating-point types of 16 bits, which C++20 lacks. They store; a double calculates.
#pragma once

#include <algorithm>
#include <bit>
#include <cstdint>
#include <limits>

namespace clinic {

/// A sign, an exponent and `fraction_bits` bits of fraction, laid out as in IEEE 754.
template <int fraction_bits>
class ShortFloat {
public:
    /// The exponent's field for 1.0.
    static constexpr int bias = (1 << (14 - fraction_bits)) - 1;
    /// The bits of +infinity.
    static constexpr std::uint16_t infinity_bits = (2 * bias + 1) << fraction_bits;

    constexpr ShortFloat() = default;

    /// The nearest number, or the even one of two. A NaN gets the bits that a GPU gives it.
    constexpr explicit ShortFloat(double value) {
        const auto wide = std::bit_cast<std::uint64_t>(value);
        const auto magnitude = std::bit_cast<double>(wide & ~(std::uint64_t{1} << 63));
        const auto sign = static_cast<std::uint16_t>(wide >> 48 & 0x8000);
        if (!(magnitude < power_of_two(bias + 1))) {
            bits_ = magnitude > 0 ? sign | infinity_bits : 0x7FFF;
            return;
        }
        const int exponent = std::max(static_cast<int>(wide >> 52 & 0x7FF) - 1023, 1 - bias);
        // Beside 2^52 a double has no room for a fraction, so the addition rounds.
        const double units = magnitude * power_of_two(fraction_bits - exponent) + 0x1p52 - 0x1p52;
        // The leading 1 adds to the exponent's field, and so does a carry out of the rounding.
        bits_ = sign | (((exponent + bias - 1) << fraction_bits) + static_cast<int>(units));
    }

    /// Its value, exactly.
    constexpr operator double() const {
        const int magnitude = bits_ & 0x7FFF;
        if (magnitude > infinity_bits) return std::numeric_limits<double>::quiet_NaN();
        const int field = std::max(magnitude >> fraction_bits, 1);
        const int units = magnitude - ((field - 1) << fraction_bits);
        const double value = magnitude == infinity_bits
                                 ? std::numeric_limits<double>::infinity()
                                 : units * power_of_two(field - bias - fraction_bits);
        return magnitude == bits_ ? value : -value;
    }

    /// The number that has these bits.
    static constexpr ShortFloat from_bits(std::uint16_t bits) {
        ShortFloat number;
        number.bits_ = bits;
        return number;
    }

    /// Its bits.
    [[nodiscard]] constexpr std::uint16_t bits() const { return bits_; }

private:
    static constexpr double power_of_two(int exponent) {
        return std::bit_cast<double>(static_cast<std::uint64_t>(exponent + 1023) << 52);
    }

    std::uint16_t bits_ = 0;
};

/// CUDA's `__half`: FP16.
using Half = ShortFloat<10>;
/// CUDA's `__nv_bfloat16`: BF16.
using Bfloat16 = ShortFloat<7>;

}  // namespace clinic

/// @cond
template <int fraction_bits>
// NOLINTNEXTLINE(bugprone-std-namespace-modification): this one is meant to be specialised.
struct std::numeric_limits<clinic::ShortFloat<fraction_bits>> {
    using T = clinic::ShortFloat<fraction_bits>;
    static constexpr bool is_specialized = true;
    static constexpr bool is_integer = false;
    static constexpr bool is_signed = true;
    static constexpr int digits = fraction_bits + 1;
    static constexpr T epsilon() { return T(1.0 / (1 << fraction_bits)); }
    static constexpr T denorm_min() { return T::from_bits(1); }
    static constexpr T max() { return T::from_bits(T::infinity_bits - 1); }
    static constexpr T lowest() { return T(-max()); }
};
/// @endcond

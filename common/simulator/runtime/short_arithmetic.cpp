/// @file
/// The arithmetic of `__half` and `__nv_bfloat16`. A double has more than twice their digits, so
/// rounding its sum, product or quotient again does no harm. Only an FMA needs care.
#include <algorithm>
#include <bit>
#include <cmath>

#include "matrix/short_float.hpp"
#include "simulator/include/clinic/short_entry.h"

namespace clinic::sim {
namespace {

constexpr std::uint16_t short_sign = 0x8000;

double value_of_short(ShortFormat format, std::uint16_t bits) {
    if (format == ShortFormat::float16) return Half::from_bits(bits);
    return Bfloat16::from_bits(bits);
}

/// Of the two doubles around `rounded + error`, the odd one. No later rounding takes it for a tie.
double rounded_to_odd(double rounded, double error) {
    if (error == 0 || !std::isfinite(rounded) || std::bit_cast<std::uint64_t>(rounded) % 2 == 1)
        return rounded;
    return std::nextafter(rounded, error > 0 ? HUGE_VAL : -HUGE_VAL);
}

/// The product is exact, and Knuth's two-sum finds what the addition loses.
double fused_multiply_add(double a, double b, double c) {
    const double product = a * b;
    const double sum = product + c;
    const double from_c = sum - product;
    return rounded_to_odd(sum, (product - (sum - from_c)) + (c - from_c));
}

/// A NaN gives way to a number, and -0 is less than +0.
double least_of(double a, double b) {
    return a == b && std::signbit(b) ? b : (a <= b || std::isnan(b) ? a : b);
}

double unrounded_result(ShortOperation operation, double a, double b, double c) {
    switch (operation) {
        case ShortOperation::add:
            return a + b;
        case ShortOperation::sub:
            return a - b;
        case ShortOperation::mul:
            return a * b;
        case ShortOperation::div:
            return a / b;
        case ShortOperation::fma:
            return fused_multiply_add(a, b, c);
        case ShortOperation::neg:
            return -a;
        case ShortOperation::abs:
            return std::abs(a);
        case ShortOperation::least:
            return least_of(a, b);
        case ShortOperation::most:
            return -least_of(-a, -b);
        case ShortOperation::least_or_nan:
            return std::isunordered(a, b) ? NAN : least_of(a, b);
        case ShortOperation::most_or_nan:
            return std::isunordered(a, b) ? NAN : -least_of(-a, -b);
    }
    std::abort();
}

double rounded_to_whole(double value, Rounding rounding) {
    if (rounding == Rounding::rn) return std::rint(value);
    if (rounding == Rounding::rz) return std::trunc(value);
    return rounding == Rounding::rd ? std::floor(value) : std::ceil(value);
}

}  // namespace

float short_value(ShortFormat format, std::uint16_t bits) {
    if (format == ShortFormat::bfloat16) return std::bit_cast<float>(std::uint32_t{bits} << 16);
    const double value = Half::from_bits(bits);
    return std::isnan(value) ? std::bit_cast<float>(0x7FFFFFFF) : static_cast<float>(value);
}

std::uint16_t short_nearest(ShortFormat format, double value) {
    return format == ShortFormat::float16 ? Half(value).bits() : Bfloat16(value).bits();
}

std::uint16_t short_from_double(ShortFormat format, double value) {
    if (!std::isnan(value)) return short_nearest(format, value);
    const auto bits = std::bit_cast<std::uint64_t>(value);
    const bool is_half = format == ShortFormat::float16;
    const std::uint16_t quiet = is_half ? 0x7E00 : 0x7FC0;
    return (bits >> 48 & short_sign) | quiet | (bits >> (is_half ? 42 : 45) & 0x7FFF);
}

std::uint16_t short_rounded(ShortFormat format, long double value, Rounding rounding) {
    const auto rounded = static_cast<double>(value);
    const double odd = rounded_to_odd(rounded, static_cast<double>(value - rounded));
    const std::uint16_t bits = short_nearest(format, odd);
    if (rounding == Rounding::rn) return bits;
    // Magnitudes are in the order of their bits, infinity included.
    const double nearest = std::abs(value_of_short(format, bits));
    const bool outwards = rounding == ((bits & short_sign) != 0 ? Rounding::rd : Rounding::ru);
    if (outwards) return nearest < std::abs(odd) ? bits + 1 : bits;
    return nearest > std::abs(odd) ? bits - 1 : bits;
}

std::uint64_t short_to_integer(ShortFormat format, std::uint16_t bits, Rounding rounding, int bytes,
                               bool is_signed) {
    const double whole = rounded_to_whole(value_of_short(format, bits), rounding);
    if (std::isnan(whole)) return bytes == 8 ? std::uint64_t{1} << 63 : 0;
    const int digits = 8 * bytes - (is_signed ? 1 : 0);
    const double limit = std::ldexp(1.0, digits);
    if (whole >= limit) return ~std::uint64_t{0} >> (64 - digits);
    if (whole >= 0) return static_cast<std::uint64_t>(whole);
    return is_signed ? static_cast<std::int64_t>(std::max(whole, -limit)) : 0;
}

std::uint16_t short_result(ShortFormat format, ShortOperation operation, ShortClamp clamp,
                           std::uint16_t a, std::uint16_t b, std::uint16_t c) {
    double result = unrounded_result(operation, value_of_short(format, a),
                                     value_of_short(format, b), value_of_short(format, c));
    if (clamp == ShortClamp::sat) result = result > 0 ? std::min(result, 1.0) : 0;
    if (clamp == ShortClamp::relu && result <= 0) result = 0;
    return short_nearest(format, result);
}

std::uint32_t short_results(ShortFormat format, ShortOperation operation, ShortClamp clamp,
                            std::uint32_t a, std::uint32_t b, std::uint32_t c) {
    const std::uint32_t high = short_result(format, operation, clamp, a >> 16, b >> 16, c >> 16);
    return high << 16 | short_result(format, operation, clamp, a, b, c);
}

std::uint32_t short_matches(ShortFormat format, unsigned relations, std::uint32_t a,
                            std::uint32_t b) {
    std::uint32_t matches = 0;
    for (const int shift : {0, 16}) {
        const double left = value_of_short(format, a >> shift);
        const double right = value_of_short(format, b >> shift);
        unsigned relation = left < right ? ShortRelation::below : ShortRelation::above;
        if (left == right) relation = ShortRelation::equal;
        if (std::isunordered(left, right)) relation = ShortRelation::unordered;
        if ((relations & relation) != 0) matches |= 0xFFFFU << shift;
    }
    return matches;
}

}  // namespace clinic::sim

/// @file
/// The functions of the simulator's library that do the arithmetic of 16-bit floats. They take and
/// give bits, so that nothing but the program's own loads and stores is watched.
#pragma once

#include <stdint.h>

#pragma GCC visibility push(default)
namespace clinic::sim {

/// The two floating-point types of 16 bits.
enum class ShortFormat { float16, bfloat16 };

/// CUDA's four ways to round, by their suffixes: to the nearest, towards zero, down and up.
enum class Rounding { rn, rz, rd, ru };

/// What short_result() can work out.
enum class ShortOperation {
    add,
    sub,
    mul,
    div,
    fma,
    neg,
    abs,
    least,
    most,
    least_or_nan,
    most_or_nan
};

/// The range that a result is held to: any, 0 to 1, or 0 and up.
enum class ShortClamp { none, sat, relu };

/// How two numbers can compare, as bits of a set.
struct ShortRelation {
    /// The bits.
    enum : unsigned { below = 1, equal = 2, above = 4, unordered = 8 };
};

/// The value of these bits.
float short_value(ShortFormat format, uint16_t bits);
/// The bits of the nearest number.
uint16_t short_nearest(ShortFormat format, double value);
/// The same for a double of the program, of whose NaN a GPU keeps what fits.
uint16_t short_from_double(ShortFormat format, double value);
/// The bits of a number that is rounded once. A long double holds any float and any integer.
uint16_t short_rounded(ShortFormat format, long double value, Rounding rounding);
/// Rounds to an integer of so many bytes. It saturates, as a GPU does.
uint64_t short_to_integer(ShortFormat format, uint16_t bits, Rounding rounding, int bytes,
                          bool is_signed);
/// The result of an operation on up to three numbers, rounded once.
uint16_t short_result(ShortFormat format, ShortOperation operation, ShortClamp clamp, uint16_t a,
                      uint16_t b = 0, uint16_t c = 0);
/// The same for each half of a pair.
uint32_t short_results(ShortFormat format, ShortOperation operation, ShortClamp clamp, uint32_t a,
                       uint32_t b = 0, uint32_t c = 0);
/// Compares each half of a pair, and gives 0xFFFF in those whose ShortRelation is one of
/// `relations`.
uint32_t short_matches(ShortFormat format, unsigned relations, uint32_t a, uint32_t b);

}  // namespace clinic::sim
#pragma GCC visibility pop

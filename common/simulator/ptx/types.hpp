/// @file
/// The types that instructions name, such as `.s32` and `.f16x2`, and their values in a register.
#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

#include "simulator/include/clinic/short_entry.h"

namespace clinic::sim::ptx {

/// How a type's bits are read. Plain bits and predicates count as natural numbers.
enum class NumberEncoding { natural, twos_complement, ieee, bfloat, tf32 };

/// One type.
struct Type {
    NumberEncoding encoding = NumberEncoding::natural;  ///< How its bits are read.
    int bits = 32;                                      ///< Of one number.
    int count = 1;                                      ///< 2 for a pair in one register.

    /// Whether it is no floating-point type.
    [[nodiscard]] bool is_integer() const { return encoding <= NumberEncoding::twos_complement; }
    /// Whether it is an integer with a sign.
    [[nodiscard]] bool is_signed() const { return encoding == NumberEncoding::twos_complement; }
    /// Its size.
    [[nodiscard]] std::size_t bytes() const { return static_cast<std::size_t>(bits * count) / 8; }

    /// A register's low bits, widened to 64 with zeros or with their sign.
    [[nodiscard]] std::uint64_t widen(std::uint64_t value) const {
        const int spare = 64 - bits * count;
        return is_signed() ? static_cast<std::int64_t>(value << spare) >> spare
                           : value << spare >> spare;
    }

    /// The number in a register's low bits. A long double holds those of all types exactly.
    [[nodiscard]] long double value_of(std::uint64_t value) const;
    /// The bits of the nearest number. An integer stops at the ends of its range.
    [[nodiscard]] std::uint64_t bits_of(long double value) const;

    /// For a floating-point type: a sum, a difference, a product or an FMA, rounded once.
    [[nodiscard]] std::uint64_t result_of(ShortOperation operation, std::uint64_t a,
                                          std::uint64_t b, std::uint64_t c = 0) const;
};

/// The type with this suffix, if it is one.
std::optional<Type> type_of(std::string_view suffix);

}  // namespace clinic::sim::ptx

/// @file
/// The patterns with which `-ftrivial-auto-var-init` fills unset locals, and how they look once a
/// kernel has computed with them.
#pragma once

#include <cstdint>

#include "checker/arithmetic/numbers.hpp"

namespace clinic::checker {

/// Whether a word is what g++ or clang leaves in an unset number of this type.
bool is_unset_word(std::uint32_t word, ElementType type);

/// As a float g++'s pattern is -1.7e38, and as a half a NaN. Whatever it touches is like it.
bool is_huge(double value);

/// Whether an element could be a pattern plus an everyday sum. Integers must have 32 bits or more.
bool may_hold_pattern(const Numbers& output, std::int64_t element);

/// Whether it is a pattern times `unit` and a round factor. Asking for a round factor tells it from
/// a -1e38 that the program chose.
bool holds_pattern(const Numbers& output, std::int64_t element, double unit);

}  // namespace clinic::checker

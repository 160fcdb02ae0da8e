/// @file
/// One field of a matrix file as a number, whatever the locale.
#pragma once

#include <string>
#include <string_view>

#include "matrix/matrix.hpp"

namespace clinic {

/// What a field turned out to be.
struct Number {
    double value = 0;          ///< Exactly a value of the element type.
    std::string_view problem;  ///< Empty, or why it is none, worded to follow the field.
};

/// Reads a finite number with a decimal point or a decimal comma.
Number parse_number(std::string_view field, ElementType type);

/// Whether a field is what programs write in place of a number: `nan`, `NA`, `#DIV/0!` and so on.
bool is_missing_value(std::string_view field);

/// Whether a field such as `1,234` could be a whole number with `mark` before its thousands.
bool could_be_thousands(std::string_view field, char mark);

/// A field in quotes for a message, cut short and without control characters.
std::string quote_field(std::string_view field);

}  // namespace clinic

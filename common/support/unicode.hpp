/// @file
/// The room that UTF-8 text takes on a terminal. Link `clinic_unicode`.
#pragma once

#include <cstddef>
#include <string_view>

namespace clinic {

/// How many columns of a terminal the text takes: two for a Chinese character, none for an accent
/// that is set on the letter before it.
std::size_t text_width(std::string_view text);

/// The longest start of the text that fits in so many columns, but at least one character.
std::string_view cut_to_width(std::string_view text, std::size_t width);

}  // namespace clinic

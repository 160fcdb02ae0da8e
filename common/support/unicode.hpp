/// @file
/// The characters of UTF-8 text, and the room that they take. Link `clinic_unicode`.
#pragma once

#include <cstddef>
#include <string_view>

namespace clinic {

/// One character of a text.
struct Character {
    char32_t code = 0;     ///< Its code point. U+FFFD for bytes that are not UTF-8.
    std::size_t size = 0;  ///< Its bytes.
};

/// The character that a text starts with. That of an empty text has no bytes.
Character first_character(std::string_view text);

/// How many columns of a terminal the text takes: two for a Chinese character, none for an accent
/// that is set on the letter before it.
std::size_t text_width(std::string_view text);

/// The longest start of the text that fits in so many columns, but at least one character.
std::string_view cut_to_width(std::string_view text, std::size_t width);

}  // namespace clinic

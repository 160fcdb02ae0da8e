/// @file
/// UTF-8 text, line by line and character by character.
#pragma once

#include <cstddef>
#include <string_view>
#include <vector>

namespace clinic {

/// The text's lines, without their newlines.
std::vector<std::string_view> split_lines(std::string_view text);

/// One of them, counted from 1. Empty if there is no such line.
std::string_view line_at(std::string_view text, int number);

/// One character of a text.
struct Character {
    char32_t code = 0;     ///< Its code point. U+FFFD for bytes that are not UTF-8.
    std::size_t size = 0;  ///< Its bytes.
};

/// The character that a text starts with. That of an empty text has no bytes.
Character first_character(std::string_view text);

}  // namespace clinic

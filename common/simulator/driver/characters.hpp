/// @file
/// The characters that get into source code from web pages and input methods.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>

namespace clinic::sim {

/// How a file stores what is not ASCII.
enum class Encoding {
    utf8,         ///< Plain ASCII too.
    double_byte,  ///< GBK and its like, where the second byte of a character may be a backslash.
    single_byte,  ///< Windows-1252 and its like.
};

/// The encoding that fits the text best.
Encoding guess_encoding(std::string_view text);

/// One character of a text.
struct Character {
    char32_t code = 0;     ///< Its code point. Outside UTF-8 only look-alikes are told apart.
    std::size_t size = 1;  ///< Its bytes.
};

/// The character that a text starts with. The text must not be empty.
Character first_character(std::string_view text, Encoding encoding);

/// Whether it looks like a space, as the non-breaking space does.
bool is_odd_space(char32_t code);

/// Whether it cannot be seen at all, as the zero-width space cannot.
bool is_invisible(char32_t code);

/// For a look-alike of ASCII punctuation, a sentence that names it. Otherwise empty.
std::string describe_look_alike(char32_t code);

}  // namespace clinic::sim

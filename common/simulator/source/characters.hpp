/// @file
/// The characters that get into source code from web pages and input methods.
#pragma once

#include <string>

namespace clinic::sim {

/// Whether a character looks like a space, as the non-breaking space does.
bool is_odd_space(char32_t code);

/// Whether it cannot be seen at all, as the zero-width space cannot.
bool is_invisible(char32_t code);

/// For a look-alike of ASCII punctuation, a sentence that names it. Otherwise empty.
std::string describe_look_alike(char32_t code);

}  // namespace clinic::sim

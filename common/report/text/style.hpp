/// @file
/// How a lesson's text is laid out.
#pragma once

#include <string>
#include <string_view>

#include "protocol/simulation.hpp"
#include "support/terminal.hpp"

namespace clinic {

/// The width of a screen: the terminal's, but no more than 100 columns.
std::size_t screen_width();

/// What stands before each line of a trial's result.
constexpr std::string_view result_indent = "    ";

/// The text broken into lines that fit the screen. Each starts with `indent` and ends in a newline.
std::string paragraph(std::string_view text, std::string_view indent = "");

/// The text with a capital letter and a full stop.
std::string as_sentence(std::string text);

/// A word as it must be typed at a shell.
std::string quoted_for_shell(const std::string& word);

/// "4×8 times 8×2".
std::string in_words(const Shape& shape);

/// Writes to stdout at once, so that a story appears as it runs.
void show(std::string_view text);

}  // namespace clinic

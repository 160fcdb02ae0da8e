/// @file
/// A terminal's colours and size.
#pragma once

#include <cstddef>
#include <cstdio>
#include <optional>
#include <string>
#include <string_view>

namespace clinic {

/// Whether this stream is a terminal that can redraw a line.
bool is_terminal(std::FILE* stream);

/// Whether text for this stream may be coloured: it is a terminal, and NO_COLOR is not set.
bool use_colour(std::FILE* stream);

/// What a colour says.
enum class Ink { good, bad, strong, faint, error, remark };

/// The text in that ink, or as it is if `colour` is false.
std::string paint(std::string_view text, Ink ink, bool colour);

/// Empties the line that the cursor is in, and goes to its start.
constexpr const char* erase_line = "\r\033[K";

/// How many columns the stream's terminal has, if it has one that says so.
std::optional<std::size_t> terminal_width(std::FILE* stream);

}  // namespace clinic

/// @file
/// Scans the text of a running program's source: for names, arguments and statements.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace clinic::sim {

/// Splits at the commas that are not inside brackets, and trims each piece.
std::vector<std::string> split_arguments(std::string_view text);

/// The variable that an argument stands for: "d_a" from `(void**)&d_a`.
std::string variable_in(std::string_view argument);

/// The text with its comments and string literals blanked out. Every position stays the same.
std::string blank_non_code(std::string_view text);

/// Whether the `size` characters at `at` are a whole name, or a dot and one, and no part of one.
bool is_whole_name(std::string_view code, std::size_t at, std::size_t size);

/// The name that ends just before `end`, white space aside.
std::string_view name_before(std::string_view text, std::size_t end);

/// The array whose subscripts a column of a line is in or at: "tile" in `tile[y][x]`.
std::string array_at(std::string_view line, int column);

/// Where the statement that starts here ends, with all its `else` branches.
std::size_t end_of_statement(std::string_view code, std::size_t start);

}  // namespace clinic::sim

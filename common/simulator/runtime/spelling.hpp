/// @file
/// What the learner calls things: the names in a line of source, or in a call's arguments.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace clinic::sim {

/// Splits at the commas that are not inside brackets, and trims each piece.
std::vector<std::string> split_arguments(std::string_view text);

/// The variable that an argument stands for: "d_a" from `(void**)&d_a`.
std::string variable_in(std::string_view argument);

/// The name, such as `m.data`, that ends just before `end`. Empty if none does.
std::string name_before(std::string_view text, std::size_t end);

/// The array whose subscripts a column of a line is in or at: "tile" in `tile[y][x]`.
std::string array_at(std::string_view line, int column);

}  // namespace clinic::sim

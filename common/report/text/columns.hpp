/// @file
/// Text set in columns and lines, for a terminal or a figure.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

#include "support/unicode.hpp"

namespace clinic {

/// The fields of one line of a table.
using Row = std::vector<std::string>;

/// The rows, indented, with their fields lined up. `alignment` has an `l` or an `r` for each
/// column; its last letter goes for any further ones. A row of one field is a remark that spans
/// the table.
std::string in_columns(const std::vector<Row>& rows, std::string_view alignment);

/// The text in lines of at most `width` columns, broken at spaces where it has any.
std::vector<std::string> in_lines(std::string_view text, std::size_t width);

/// "a", "a and b", "a, b and c".
std::string listed(const std::vector<std::string>& items);

}  // namespace clinic

/// @file
/// Telling a title or a header row from a first row of numbers that has a fault.
#pragma once

#include <cstddef>
#include <string_view>

namespace clinic {

/// Whether a line has words, or nothing like a number.
bool could_be_heading(std::string_view line);

/// Whether such a line could also be a row of `width` numbers, with a label or a slip in it. To
/// skip that would lose a row in silence.
bool could_be_row(std::string_view line, char separator, std::size_t width);

/// Whether a header row leaves the first of `width` columns unnamed, as one of row labels is.
bool heads_row_labels(std::string_view line, char separator, std::size_t width);

/// Whether a line is `0,1,2,...`, the header that pandas writes for unnamed columns.
bool numbers_the_columns(std::string_view line);

}  // namespace clinic

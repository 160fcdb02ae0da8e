/// @file
/// Telling titles, header rows and row labels from the numbers of a matrix.
#pragma once

#include <cstddef>
#include <string_view>

#include "matrix/io/lines.hpp"

namespace clinic {

/// Whether a line has words, or nothing like a number.
bool could_be_heading(std::string_view line);

/// Whether such a line could also be a row of `width` numbers, with a label or a slip in it. To
/// skip that would lose a row in silence.
bool could_be_row(std::string_view line, char separator, std::size_t width);

/// How many rows there are, if their first column counts them from 0 or 1. Otherwise 0.
std::size_t numbered_rows(LineReader rows, char separator);

/// Whether a row starts with digits in quotes and ends without quotes, as R writes a named row.
bool starts_with_quoted_label(std::string_view row);

/// Whether a line is a header that shows the first of a row's `width` columns to hold labels.
/// `numbered` says whether that column counts the rows.
bool heads_row_labels(std::string_view line, char separator, std::string_view row,
                      std::size_t width, bool numbered);

/// How many fields there are, if they are 0, 1, 2, ..., as pandas heads columns. Otherwise 0.
std::size_t numbered_columns(Fields fields);

}  // namespace clinic

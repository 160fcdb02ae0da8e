/// @file
/// What separates the numbers of a file. A comma may do that, or be a decimal mark.
#pragma once

#include <optional>

#include "matrix/io/lines.hpp"

namespace clinic {

/// What the lines of a file show about its separator.
struct Separator {
    char character = ' ';  ///< A semicolon, a comma, or a space for any blanks.
    /// The commas are taken as separators, but each line could also be one decimal number: `1,5`.
    bool in_doubt = false;
    /// A line that reads as well either way, and on which no convention decides.
    std::optional<Line> ambiguous_line;
};

/// Looks at every line.
Separator find_separator(LineReader lines);

}  // namespace clinic

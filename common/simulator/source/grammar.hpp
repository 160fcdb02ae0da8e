/// @file
/// Where statements and functions begin and end, as far as tokens tell.
#pragma once

#include <cstddef>
#include <optional>

#include "simulator/source/tokens.hpp"

namespace clinic::sim {

/// Whether a label or a `case` starts here.
bool is_label(Tokens tokens, std::size_t at);

/// Where the statement that a keyword such as `if` governs begins. Nothing for other statements.
std::optional<std::size_t> governed_by(Tokens tokens, std::size_t at);

/// The index after the statement that starts here, with all that it governs and its `else`. A label
/// counts as a statement of its own. Any text has statements, and none is empty.
std::size_t end_of_statement(Tokens tokens, std::size_t at);

/// The declaration around the token at `at`, without its semicolon.
Tokens declaration_around(Tokens tokens, std::size_t at);

/// The definition of a function, or of a lambda with parameters.
struct Definition {
    Tokens head;  ///< All before its body.
    Tokens body;  ///< With its braces.
};

/// The innermost one around the token at `at`. It has no tokens if none is found.
Definition function_around(Tokens tokens, std::size_t at);

}  // namespace clinic::sim

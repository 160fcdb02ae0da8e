/// @file
/// A source file's code, for the few checks that must read it.
#pragma once

#include "simulator/runtime/site.hpp"
#include "simulator/source/tokens.hpp"

namespace clinic::checker {

/// A file's tokens, without those of its directives.
sim::Tokens code_of(const sim::EmbeddedSource& file);

/// Those on one line. None if the line is unknown.
sim::Tokens code_on(const sim::Place& place);

/// Those from the start of the file to the end of a line. None if the line is unknown.
sim::Tokens code_through(const sim::Place& place);

/// What stands between the braces of the kernel that a line is in. Nothing if it is in none.
sim::Tokens kernel_around(const sim::Place& place);

/// The line that holds one of a file's tokens.
sim::Place place_at(const sim::EmbeddedSource& file, const sim::Token& token);

/// The innermost line of a stack that does more than return a value.
sim::Place outside_accessors(const sim::Site& site);

/// The line that adds up what is loaded here. Locals are not watched, so where the factors pass
/// through some, it is the next line that multiplies and adds.
sim::Place adding_line(const sim::Site& site);

/// The first line of the innermost loop whose braces hold two lines, or else `first`.
sim::Place loop_around(const sim::Place& first, const sim::Place& last);

}  // namespace clinic::checker

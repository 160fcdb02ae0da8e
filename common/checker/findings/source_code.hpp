/// @file
/// A source file's code, for the few checks that must read it.
#pragma once

#include <string>

#include "simulator/runtime/site.hpp"

namespace clinic::checker {

/// The file's text with comments and string literals blanked out. Every position stays the same.
std::string code_of(const sim::EmbeddedSource& file);

/// Where a line, which must be known, starts in its file.
std::size_t offset_of(const sim::Place& place);

/// The line that holds a position in a file.
sim::Place place_at(const sim::EmbeddedSource& file, std::size_t offset);

/// The innermost line of a stack that does more than return a value.
sim::Place outside_accessors(const sim::Site& site);

/// The line that adds up what is loaded here. Locals are not watched, so where the factors pass
/// through some, it is the next line that multiplies and adds.
sim::Place adding_line(const sim::Site& site);

/// The first line of the innermost loop around two lines, or `first` if there is none.
sim::Place loop_around(const sim::Place& first, const sim::Place& last);

}  // namespace clinic::checker

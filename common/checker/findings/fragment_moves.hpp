/// @file
/// The fragments that the current launch has loaded and stored, and the words for them.
#pragma once

#include <string>

#include "simulator/runtime/fragments.hpp"

namespace clinic::checker {

/// The launch's first load or store of a fragment by this instruction. Null if it makes none.
const sim::FragmentMove* fragment_moved_at(std::uintptr_t code);

/// "row" or "column": what a fragment's leading dimension steps over.
const char* line_of(const sim::FragmentMove& move);

/// Its layout as the source spells it, such as "row_major" or "mem_col_major".
std::string layout_of(const sim::FragmentMove& move);

/// "the fragment is 16×16, and its rows start 24 elements apart".
std::string extent_of(const sim::FragmentMove& move);

}  // namespace clinic::checker

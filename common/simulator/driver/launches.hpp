/// @file
/// Rewrites `kernel<<<grid, block>>>(arguments)` as a call of the simulator.
#pragma once

#include <functional>
#include <set>
#include <string>

#include "simulator/driver/edits.hpp"

namespace clinic::sim {

/// The macros that stand for `<<<...>>>` alone, which people write to calm Visual Studio's editor.
using ChevronMacros = std::set<std::string, std::less<>>;

/// The compiler option that defines the macro which launches inside macros use.
inline constexpr const char* argument_text_definition = "-DCLINIC_ARGUMENT_TEXT(...)=#__VA_ARGS__";

/// If a macro's body is `<<<...>>>`, drops the chevrons and returns true.
bool rewrite_chevron_macro(Tokens body, Edits& edits);

/// Rewrites the launches in a file's code or in a macro's body. A malformed one is left to the
/// compiler.
void rewrite_launches(Tokens tokens, bool in_macro, const ChevronMacros& macros, Edits& edits);

}  // namespace clinic::sim

/// @file
/// Writes the code that carries what is known of a program's text into the program. See
/// clinic/source_facts.h.
#pragma once

#include <string>
#include <vector>

#include "simulator/driver/outline.hpp"

namespace clinic::sim {

/// Code that names the device's variables, and the kernels that may run short of registers.
/// `units` are the files that are compiled, after the directives in `defines`.
std::string facts_of(const Outline& outline, const std::vector<const SourceFile*>& units,
                     const std::string& defines, const Sources& sources);

/// A whole source file that reports these findings.
std::string facts_of(const std::vector<Finding>& findings);

}  // namespace clinic::sim

/// @file
/// Chooses the ways in which to try to compile a program.
#pragma once

#include <vector>

#include "simulator/driver/compiler.hpp"
#include "simulator/driver/sources.hpp"

namespace clinic::sim {

/// The dialects that may fit, in the order to try them. The first fits nearly every program.
std::vector<Dialect> dialects_for(const Sources& sources);

}  // namespace clinic::sim

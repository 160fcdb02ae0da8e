/// @file
/// The lines that end a check: one for each kernel, and what was not run.
#pragma once

#include <string>

#include "protocol/simulation.hpp"

namespace clinic {

/// Those lines. Empty if no kernel was launched and nothing was left out.
std::string verdicts_text(const SimulationResult& result, bool colour);

}  // namespace clinic

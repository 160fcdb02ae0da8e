/// @file
/// The list of all checks.
#pragma once

#include "protocol/simulation.hpp"

namespace clinic::checker {

/// Makes all the checks listen and watch, and hands each its part of the request. The request must
/// outlive them.
void install_checks(const SimulationRequest& request);

}  // namespace clinic::checker

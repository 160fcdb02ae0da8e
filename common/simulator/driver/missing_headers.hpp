/// @file
/// `nvcc-refuses`: a name from a C header that the simulator brings along, and nvcc does not.
#pragma once

#include <vector>

#include "simulator/driver/outline.hpp"

namespace clinic::sim {

/// A warning at the first use of each such header's names, if no include can have brought it.
std::vector<Finding> missing_headers(const Outline& outline, const Sources& sources);

}  // namespace clinic::sim

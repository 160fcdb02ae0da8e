/// @file
/// Whether a block's threads fit into the card's registers. Only nvcc knows how many a kernel
/// takes.
#pragma once

#include <string>

#include "simulator/runtime/launch.hpp"

namespace clinic::sim {

/// Why a launch has too few registers. Empty if it has enough, or if that is not known. nvcc is
/// asked only about a large block of a kernel that a RegistersFact names, and once for each source.
std::string register_shortage(const Launch& launch);

}  // namespace clinic::sim

/// @file
/// Gives each of a launch's pointers a buffer of its own, so that they can be varied one by one.
#pragma once

#include <map>

#include "simulator/runtime/launch.hpp"

namespace clinic::checker {

/// In an experiment: where several arguments point into one buffer, as in a × a or with matrices
/// carved from one allocation, points each at a copy of its own part. Throws CannotTell if the
/// parts interleave. Returns where each copy came from.
std::map<const sim::Region*, std::uintptr_t> separate_operands(sim::Launch& launch);

}  // namespace clinic::checker

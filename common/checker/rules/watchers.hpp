/// @file
/// Hands each ordinary access to the rules that look at them.
#pragma once

#include "simulator/runtime/observer.hpp"

namespace clinic::checker {

/// All such rules.
sim::Watchers full_watch();

}  // namespace clinic::checker

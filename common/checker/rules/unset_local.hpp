/// @file
/// Local variables that nothing set. The compiler reports no access to a local, but it can start
/// each one with a known pattern, and a sum that began with it still shows it.
#pragma once

#include "simulator/runtime/observer.hpp"

namespace clinic::checker {

/// Reports `uninitialized` if what a launch stored was built on an unset local.
void look_for_unset_local(sim::Launch& launch);

/// After a copy from the host's stack: marks as unwritten what came from an unset local array.
void mark_unset_locals(const sim::Copy& copy);

}  // namespace clinic::checker

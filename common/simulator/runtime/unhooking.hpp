/// @file
/// Takes the hooks out of a long loop of the host's for its middle rounds, which makes it several
/// times as fast. An index that steps evenly is furthest out in the first round or in the last.
#pragma once

#include "simulator/runtime/access.hpp"

namespace clinic::sim {

/// Removes the call in front of an entry's instruction, unless it has something to find.
void unhook(const CachedRegion& cached);

/// Puts all calls back.
void restore_hooks();

}  // namespace clinic::sim

/// @file
/// `launch`, `misaligned`, `wrong-space`, `out-of-bounds` and `barrier`: what TMA and wgmma are
/// given.
#pragma once

#include "simulator/runtime/observer.hpp"

namespace clinic::checker {

/// Whether an access is made by TMA or wgmma. If one strays, bulk_check() says why.
bool is_bulk_access(const sim::Access& access);

}  // namespace clinic::checker

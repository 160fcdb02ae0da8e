/// @file
/// Lists the functions that a later run can call on other sizes, and makes such a call.
#pragma once

#include "simulator/runtime/observer.hpp"

namespace clinic::checker {

/// Keeps the first launch of each kernel whose product is right.
sim::Observer* entry_keeper();

}  // namespace clinic::checker

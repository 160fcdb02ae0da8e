/// @file
/// Threads that end before a barrier. It does not wait for them, so that is a fault only if the
/// others miss their work.
#pragma once

#include "checker/findings/findings.hpp"
#include "simulator/runtime/observer.hpp"

namespace clinic::checker {

/// For a finding about the elements of a tile that those threads did not fill. It names their
/// `return`, if there is just one before the barrier.
Explanation explain_early_exit(const sim::SplitBarrier& barrier);

}  // namespace clinic::checker

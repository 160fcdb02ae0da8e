/// @file
/// Runs a launch that is too large to check whole. A sample of its blocks gets every check, the
/// others are scouted, and the result is worked out from what the sample computes.
#pragma once

#include "simulator/runtime/observer.hpp"

namespace clinic::checker {

/// For sim::run_blocks. Unless the request allows a sample, every block is checked.
void run_or_sample(sim::Launch& launch);

/// Completes a sampled launch as it ends. It must come after the checks that judge the launch.
sim::Observer* sample_completer();

}  // namespace clinic::checker

/// @file
/// Runs a launch that is too large to check whole. A sample of its blocks gets every check, the
/// others are scouted, and the result is worked out from what the sample computes.
#pragma once

#include "checker/product/product.hpp"
#include "simulator/runtime/observer.hpp"

namespace clinic::checker {

/// Becomes the sim::BlockScheduler. Unless it `may_sample`, every block is checked. The observer
/// that it returns completes a sampled launch as that ends, and must come after the checks that
/// judge it.
sim::Observer* start_sampler(bool may_sample, CurrentProduct& current);

}  // namespace clinic::checker

/// @file
/// `product`, `wrong-product` and `precision`. Beginners test with all ones, which hides wrong
/// strides and swapped indices, so each launch is replayed on random inputs.
#pragma once

#include "checker/product/output_history.hpp"
#include "simulator/runtime/observer.hpp"

namespace clinic::checker {

/// What the sampler and the product check tell each other about the current launch.
struct CurrentProduct {
    std::vector<FirstAccesses> first_accesses;  ///< From the sampler, as it runs.
    ProductResult result;                       ///< From the check, once it has ended.
};

/// Finds out what each launch computes. The arguments must outlive it.
sim::Observer* product_check(const SimulationRequest& request, CurrentProduct& current,
                             OutputHistories& histories);

}  // namespace clinic::checker

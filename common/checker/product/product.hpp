/// @file
/// `product`, `wrong-product` and `precision`. Beginners test with all ones, which hides wrong
/// strides and swapped indices, so each launch is replayed on random inputs.
#pragma once

#include "checker/product/verdict.hpp"
#include "simulator/runtime/observer.hpp"

namespace clinic::checker {

/// Finds out what each launch computes.
sim::Observer* product_check();

/// What it found out about the current launch, once that has ended.
const Conclusion& launch_conclusion();

}  // namespace clinic::checker

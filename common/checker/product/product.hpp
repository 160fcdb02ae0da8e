/// @file
/// `product`, `wrong-product` and `precision`. Beginners test with all ones, which hides wrong
/// strides and swapped indices, so each launch is replayed on random inputs.
#pragma once

#include "simulator/runtime/observer.hpp"

namespace clinic::checker {

/// Finds out what each launch computes.
sim::Observer* product_check();

}  // namespace clinic::checker

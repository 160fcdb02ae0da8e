/// @file
/// `wrong-product`: the host fetches one of a product's inputs, and never its result.
#pragma once

#include "checker/product/output_history.hpp"
#include "simulator/runtime/observer.hpp"

namespace clinic::checker {

/// Watches which buffers are copied back.
sim::Observer* wrong_buffer_check(OutputHistories& histories);

}  // namespace clinic::checker

/// @file
/// Records the Trace that a request asks for.
#pragma once

#include "checker/product/output_history.hpp"
#include "protocol/simulation.hpp"
#include "simulator/runtime/observer.hpp"

namespace clinic::checker {

/// Traces the first launch with an error or, with none, the busiest.
sim::Observer* tracer(const TraceRequest& request, const std::optional<ProductSpec>& spec,
                      OutputHistories& histories);

}  // namespace clinic::checker

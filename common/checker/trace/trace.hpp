/// @file
/// Records the Trace that a request asks for.
#pragma once

#include "simulator/runtime/observer.hpp"

namespace clinic::checker {

/// Traces the first launch with an error or, with none, the busiest.
sim::Observer* tracer();

}  // namespace clinic::checker

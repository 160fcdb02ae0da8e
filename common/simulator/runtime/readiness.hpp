/// @file
/// Buffers that a call has returned with, but that are ready only when its stream gets that far:
/// those from `cudaMallocAsync`, and those that a copy from pageable memory is still filling.
#pragma once

#include "simulator/runtime/streams.hpp"

namespace clinic::sim {

/// The current call leaves a region to be ready at this stream's present end.
void ready_later(const Region& region, Stream& stream);

/// The call that left a region unready, if the current operation need not wait for that.
const Call* unready_after(const Region& region);

}  // namespace clinic::sim

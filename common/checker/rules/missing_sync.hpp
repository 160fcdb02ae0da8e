/// @file
/// `missing-sync`: something uses a result before waiting for it.
#pragma once

#include "simulator/runtime/observer.hpp"
#include "simulator/runtime/streams.hpp"

namespace clinic::checker {

/// Sees an access by the host to memory that the device can reach.
void watch_for_pending_work(const sim::Access& access);

/// Looks for an operation in another stream that the current one conflicts with in these bytes.
void look_across_streams(const sim::Region& region, std::uintptr_t address, std::size_t bytes,
                         bool write);

/// The operation queued at `site` conflicts, in `region`, with one in a stream it did not wait for.
void report_unordered_streams(const sim::Region& region, const sim::Operation& earlier,
                              const sim::Site& site);

}  // namespace clinic::checker

/// @file
/// `missing-sync`: something uses a result before waiting for it.
#pragma once

#include <set>

#include "simulator/runtime/observer.hpp"
#include "simulator/runtime/streams.hpp"

namespace clinic::checker {

/// Reports the uses of memory that an operation in a stream may not have finished with. Copies,
/// launches and libraries share it, so that each operation is the subject of one finding at most.
class StreamOrder {
public:
    /// Sees an access by the host to memory that the device can reach.
    void check_host_access(const sim::Access& access);

    /// Looks for an operation in another stream that the current one conflicts with in these bytes.
    void check_operation(const sim::Region& region, std::uintptr_t address, std::size_t bytes,
                         bool write);

    /// The operation queued at `site` conflicts, in `region`, with one that it did not wait for.
    void report_unordered(const sim::Region& region, const sim::Operation& earlier,
                          const sim::Site& site);

private:
    std::set<sim::Time> mentioned_;  // When those operations began.
};

}  // namespace clinic::checker

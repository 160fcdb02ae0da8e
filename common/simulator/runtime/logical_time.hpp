/// @file
/// Logical time, by which the checks tell whether one access happens before another. There is one
/// counter, and three records of how much of its past is visible:
///
/// | Orders | Record | Why |
/// | --- | --- | --- |
/// | All of a block, or a warp | Order | One comparison settles nearly every access. |
/// | Some threads of a cluster | happens_before.hpp | An mbarrier orders only those that use it. |
/// | Launches and copies | streams.hpp | A stream waits for only some others. |
///
/// The last two need a time for each party, and so use vector_clock.hpp.
#pragma once

#include <cstdint>

namespace clinic::sim {

/// Counts up whenever something may order what came before it and what comes after.
using Time = std::uint32_t;

/// The times that say which earlier accesses the running thread is sure to see.
struct Order {
    Time now = 1;         ///< The present.
    Time settled = 1;     ///< Everything before this is complete, in every stream.
    Time operation = 1;   ///< When the current launch or copy began.
    Time block = 1;       ///< When the current block began, with all its cluster.
    Time barrier = 1;     ///< When its threads last passed a barrier.
    Time all_synced = 1;  ///< The same if the block is all of its cluster; otherwise `block`.
    Time warp_sync = 0;   ///< When any lanes last passed a `__syncwarp`.
    Time acquired = 0;    ///< A fence and an atomic have handed this block everything before this.
    /// The resident blocks have synchronised in a way that these times cannot express.
    bool by_vector_clocks = false;
};

/// The one Order.
inline Order order;

}  // namespace clinic::sim

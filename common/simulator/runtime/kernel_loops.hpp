/// @file
/// Ends a kernel's loops early. What a round did says what its loop is for: one whose rounds store
/// to new places goes over cells, and one whose rounds only load goes over terms.
#pragma once

#include <cstdint>

#include "simulator/runtime/observer.hpp"

namespace clinic::sim {

/// Which loops are cut.
enum class LoopCut {
    none,   ///< Every loop runs to its end.
    terms,  ///< Those over terms, after one round. The stores go to the right places, with wrong
            ///< values.
    cells,  ///< Those over cells, after two long rounds. Fewer cells are stored, with right values.
    /// As `cells`, once the running block turns out to be a very long one.
    cells_if_long,
    /// Those that only load from shared memory, in all threads but one. That one gets its true
    /// inputs.
    of_bystanders,
};

/// Applies from the next block on.
void cut_loops(LoopCut which, std::uint32_t spared_thread = 0);

/// A block begins.
void start_counting_rounds();

/// The running block's threads hand work to each other, so all must stay in their loops.
void stop_cutting_loops();

/// Sees an access to global memory, and for LoopCut::of_bystanders a store to shared memory too.
void count_for_rounds(const Access& access);

}  // namespace clinic::sim

/// @file
/// Ends a kernel's loops early. What a round did says what its loop is for: one whose rounds store
/// to new places goes over cells, and one whose rounds only load goes over terms.
#pragma once

#include <cstdint>

#include "simulator/runtime/observer.hpp"

namespace clinic::sim {

/// Which loops are cut.
enum class Cut {
    none,   ///< Every loop runs to its end.
    terms,  ///< Those over terms, after one round. The stores go to the right places, with wrong
            ///< values.
    cells,  ///< Those over cells, after two long rounds. Fewer cells are stored, with right values.
    /// As `cells`, once the running block turns out to be a very long one.
    cells_if_long,
};

/// Applies from the next block on.
void cut_loops(Cut which);

/// A block begins.
void start_counting_rounds();

/// Sees an access to global memory.
void count_for_rounds(const Access& access);

}  // namespace clinic::sim

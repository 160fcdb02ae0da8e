/// @file
/// The checks. Each hears from the simulator what happened, and adds findings.
#pragma once

#include "simulator/runtime/observer.hpp"

namespace clinic::checker {

sim::Observer* allocation_check();    ///< `allocation`: a request for more than there is.
sim::Observer* arrival_check();       ///< `barrier`: an mbarrier that is misused or overrun.
sim::Observer* async_race_check();    ///< `race` and `missing-fence`, with TMA or wgmma.
sim::Observer* barrier_check();       ///< `barrier`.
sim::Observer* bulk_check();          ///< Several kinds: what TMA and wgmma are given.
sim::Observer* cluster_check();       ///< `lifetime` and `out-of-bounds`, for a block of a cluster.
sim::Observer* collective_check();    ///< `barrier`: lanes that disagree in a collective call.
sim::Observer* copy_check();          ///< `copy`.
sim::Observer* deadlock_check();      ///< `deadlock`.
sim::Observer* fragment_check();      ///< `wrong-space` and `misaligned`, for a fragment.
sim::Observer* launch_check();        ///< `launch`.
sim::Observer* lifetime_check();      ///< `lifetime`.
sim::Observer* misaligned_check();    ///< `misaligned`.
sim::Observer* missing_sync_check();  ///< `missing-sync`.
sim::Observer* out_of_bounds_check();    ///< `out-of-bounds`.
sim::Observer* ptx_address_check();      ///< `wrong-space` and `misaligned`, in inline PTX.
sim::Observer* race_check();             ///< `race`.
sim::Observer* removed_api_check();      ///< `removed-api`.
sim::Observer* shuffle_check();          ///< `barrier`: a shuffle from an absent lane.
sim::Observer* short_copy_check();       ///< `copy`: a size in elements.
sim::Observer* source_text_check();      ///< `nvcc-refuses`, and all else that the build found.
sim::Observer* speed_check();            ///< `uncoalesced` and `bank-conflict`.
sim::Observer* unchecked_error_check();  ///< `unchecked-error`.
sim::Observer* uninitialized_check();    ///< `uninitialized`.
sim::Observer* wrong_space_check();      ///< `wrong-space`.

sim::Observer* library_argument_check();  ///< Several kinds: what a library's call is given.
sim::Observer* library_input_check();     ///< `uninitialized`: what a library's call reads.
sim::Observer* library_product_check();   ///< `product`: what a library's call computes.

}  // namespace clinic::checker

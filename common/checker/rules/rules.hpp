/// @file
/// The checks. Each hears from the simulator what happened, and adds findings. What they take by
/// reference must outlive them.
#pragma once

#include <optional>

#include "protocol/spec.hpp"
#include "simulator/runtime/observer.hpp"

namespace clinic::checker {

class GarbageResults;
class OutputHistories;
class StreamOrder;

sim::Observer* absent_block_check();  ///< `lifetime` and `out-of-bounds`, for a block of a cluster.
sim::Observer* allocation_check();    ///< `allocation`: a request for more than there is.
sim::Observer* arrival_check();       ///< `barrier`: an mbarrier that is misused or overrun.
sim::Observer* async_race_check();    ///< `race` and `missing-fence`, with TMA or wgmma.
sim::Observer* barrier_check();       ///< `barrier`.
sim::Observer* bulk_operand_check();  ///< Several kinds: what TMA and wgmma are given.
sim::Observer* deadlock_check();      ///< `deadlock`.
sim::Observer* fragment_check();      ///< `wrong-space` and `misaligned`, for a fragment.
sim::Observer* lifetime_check();      ///< `lifetime`.
sim::Observer* misaligned_check();    ///< `misaligned`.
sim::Observer* ptx_address_check();   ///< `wrong-space` and `misaligned`, in inline PTX.
sim::Observer* refused_launch_check();    ///< `launch`.
sim::Observer* removed_api_check();       ///< `removed-api`.
sim::Observer* short_copy_check();        ///< `copy`: a size in elements.
sim::Observer* shuffle_check();           ///< `barrier`: a shuffle from an absent lane.
sim::Observer* source_text_check();       ///< `nvcc-refuses`, and all else that the build found.
sim::Observer* split_collective_check();  ///< `barrier`: lanes that disagree in a collective call.
sim::Observer* unchecked_error_check();   ///< `unchecked-error`.
sim::Observer* warp_request_check();      ///< `uncoalesced` and `bank-conflict`.
sim::Observer* wrong_space_check();       ///< `wrong-space`.

/// `copy`.
sim::Observer* copy_check(OutputHistories& histories);
/// Several kinds: what a library's call is given.
sim::Observer* library_argument_check(StreamOrder& streams);
/// `uninitialized`: what a library's call reads.
sim::Observer* library_input_check(GarbageResults& garbage);
/// `product`: what a library's call computes.
sim::Observer* library_product_check(OutputHistories& histories);
/// `missing-sync`.
sim::Observer* missing_sync_check(StreamOrder& streams);
/// `out-of-bounds`. With a `spec`, it need not guess the product's sizes to find a cause.
sim::Observer* out_of_bounds_check(const std::optional<ProductSpec>& spec);
/// `race`, likewise. `own_inputs` says that the learner chose the inputs, and not the harness.
sim::Observer* race_check(const std::optional<ProductSpec>& spec, bool own_inputs,
                          StreamOrder& streams);
/// `uninitialized`.
sim::Observer* uninitialized_check(GarbageResults& garbage, OutputHistories& histories);

}  // namespace clinic::checker

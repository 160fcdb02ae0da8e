/// @file
/// The shared memory of a cluster. A kernel finds its arrays at one address, whichever block runs,
/// so the blocks take turns there. Meanwhile the others' contents are parked in replicas of those
/// arrays, where the running block can reach them.
#pragma once

#include "simulator/include/clinic/cluster_entry.h"
#include "simulator/runtime/observer.hpp"

namespace clinic::sim {

/// An access to the shared memory of a block that may not be there.
struct AbsentBlock {
    std::uint32_t thread = 0;       ///< The Thread::number of the one that makes the access.
    std::uintptr_t code = 0;        ///< The instruction.
    const Region* array = nullptr;  ///< Null if the cluster has no such block.
    unsigned rank = 0;              ///< The block's.
};

/// Where the block that a pointer leads to finds that place itself. With block_of(), it names the
/// place whichever block runs.
std::uintptr_t address_in_own_block(const void* pointer);

/// Makes the shared arrays hold what they do in this block of the cluster.
void give_turn_to_block(const Launch& launch, unsigned rank);

/// Checks the first access that an instruction makes to a replica in its block's turn.
void visit_replica(const Access& access);

/// The last thread of the block whose turn it is has ended. Its first has this Thread::number.
void retire_block(std::uint32_t first_thread);

/// Gives up what the blocks held.
void disband_cluster();

}  // namespace clinic::sim

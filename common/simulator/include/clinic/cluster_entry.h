/// @file
/// The functions of the simulator's library that are about the running thread's cluster.
#pragma once

#include "vectors.h"

#pragma GCC visibility push(default)
namespace clinic::sim {

/// The blocks in a cluster. In a launch without clusters, each block is one.
dim3 cluster_size();

/// The same place in the block with this rank, as `mapa` gives it. A pointer that does not lead
/// into shared memory stays as it is.
void* in_block(const void* pointer, unsigned rank);
/// The rank of the block that a pointer into shared memory leads to.
unsigned block_of(const void* pointer);

/// Arrives at the cluster's barrier. A relaxed arrival hands over none of the thread's accesses.
void arrive_in_cluster(bool relaxed);
/// Waits until all the cluster's threads have arrived, or ended.
void wait_for_cluster();

}  // namespace clinic::sim
#pragma GCC visibility pop

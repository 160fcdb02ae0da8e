/// @file
/// `barrier.cluster`: each thread of a cluster arrives, and later waits until all the others have
/// arrived as often, or ended.
#pragma once

#include "simulator/include/clinic/cluster_entry.h"

namespace clinic::sim {

/// Like wait_for_cluster(), for the instruction at `code`.
void wait_for_cluster_at(void* code);

}  // namespace clinic::sim

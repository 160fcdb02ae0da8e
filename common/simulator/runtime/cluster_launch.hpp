/// @file
/// How a launch comes by its clusters, and which of those the device refuses.
#pragma once

#include <optional>

#include "simulator/runtime/observer.hpp"

namespace clinic::sim {

/// Sets Launch::cluster, from the launch's attribute or else from the kernel's `__cluster_dims__`.
void form_clusters(Launch& launch);

/// Why the device refuses a launch's clusters, if it does.
std::optional<Objection> objection_to_clusters(const Launch& launch);

/// Lets a kernel have more blocks in a cluster than every card allows, or takes that back.
void allow_large_clusters(const void* function, bool allowed);

}  // namespace clinic::sim

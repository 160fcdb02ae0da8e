/// @file
/// Follows the host's counting loops. A long one runs its middle rounds unhooked. One that would
/// take minutes even so, such as the reference for a large product, skips to its last round.
#pragma once

#include <cstddef>

namespace clinic::sim {

/// An instruction of the host's calls count_host_work() once in this many accesses.
inline constexpr unsigned accesses_per_tick = 1 << 16;

/// Counts the host's work. `instruction` is the number of its Route.
void count_host_work(std::size_t instruction);

}  // namespace clinic::sim

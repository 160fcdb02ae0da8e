/// @file
/// Follows the host's counting loops. A long one runs its middle rounds unhooked. One that would
/// take minutes even so, such as the reference for a large product, skips to its last round. So
/// does one whose rounds copy large matrices only to make the same launches again.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string_view>

namespace clinic::sim {

struct Copy;

/// An instruction of the host's calls count_host_work() once in this many accesses.
inline constexpr unsigned accesses_per_tick = 65521;  // A prime, in step with no loop.

/// Counts the host's work. `instruction` is the number of its entry in region_cache.
void count_host_work(std::size_t instruction, std::uintptr_t address);

/// Takes note of a CUDA call by its name, or of a launch by its pattern.
void note_request(std::string_view what);

/// Takes note of a copy.
void note_copy(const Copy& copy);

}  // namespace clinic::sim

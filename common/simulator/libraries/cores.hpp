/// @file
/// The machine's other cores, for work of the simulator's own that touches no simulated thread.
#pragma once

#include <cstdint>
#include <functional>

namespace clinic::sim {

/// How many there are to use.
std::int64_t core_count();

/// Calls `work` with each number below `count`, all at once, and waits.
void in_parallel(std::int64_t count, const std::function<void(std::int64_t)>& work);

}  // namespace clinic::sim

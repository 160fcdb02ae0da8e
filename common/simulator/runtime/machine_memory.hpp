/// @file
/// How much memory the real machine has to give.
#pragma once

#include <cstddef>

namespace clinic::sim {

/// The bytes that a process which holds `held` can still take, within its container's limit.
std::size_t available_memory(std::size_t held);

}  // namespace clinic::sim

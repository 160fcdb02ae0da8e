/// @file
/// Running several workers at once.
#pragma once

#include <cstddef>
#include <functional>

namespace clinic {

/// Calls `work` with each index below `count`, on several threads. Meanwhile it asks `enough` about
/// each finished index, in order and on this thread, and starts no more work once the answer is
/// yes. Throws what the first `work` in that order threw.
void in_parallel(std::size_t count, const std::function<void(std::size_t)>& work,
                 const std::function<bool(std::size_t)>& enough = {});

}  // namespace clinic

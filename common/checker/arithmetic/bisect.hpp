/// @file
/// Binary search over numbers, for tests that are costly to make.
#pragma once

#include <algorithm>
#include <cstddef>

namespace clinic::checker {

/// The first number from `low` up to `high` that passes a test which, once true, stays true.
template <typename Test>
std::size_t bisect(std::size_t low, std::size_t high, Test test) {
    while (low < high) {
        const std::size_t middle = low + (high - low) / 2;
        if (test(middle)) {
            high = middle;
        } else {
            low = middle + 1;
        }
    }
    return low;
}

/// As bisect(), for an answer that is likely to be close to `low`.
template <typename Test>
std::size_t bisect_near(std::size_t low, std::size_t high, Test test) {
    const std::size_t near = std::min(high, low + 15);
    return near == high || test(near) ? bisect(low, near, test) : bisect(near + 1, high, test);
}

}  // namespace clinic::checker

/// @file
/// A set of a launch's threads, and what they have in common.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "simulator/runtime/launch.hpp"

namespace clinic::checker {

/// The threads that did something.
class Crowd {
public:
    /// Adds the running thread.
    void add_running();

    /// If they are just the threads beyond some column or row of the grid, says so:
    /// "threadIdx.x >= 4". Otherwise empty.
    [[nodiscard]] std::string edge(const sim::Launch& launch) const;

    /// "192 of 256 threads do this".
    [[nodiscard]] std::string describe(const sim::Launch& launch) const;

private:
    std::vector<bool> members_;
    std::uint64_t count_ = 0;
};

}  // namespace clinic::checker

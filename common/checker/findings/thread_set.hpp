/// @file
/// A set of a launch's threads, and what they have in common.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "simulator/runtime/launch.hpp"

namespace clinic::checker {

/// The threads that did something.
class ThreadSet {
public:
    /// Adds the running thread.
    void add_running();

    /// A column or a row of the grid, or both.
    struct Edge {
        std::string text;        ///< Such as "threadIdx.x >= 4".
        bool is_passed = false;  ///< It lies at sizes that are among the launch's arguments.
    };

    /// The edge, if they are just the threads beyond one.
    [[nodiscard]] std::optional<Edge> edge(const sim::Launch& launch) const;

    /// "192 of 256 threads do this".
    [[nodiscard]] std::string describe(const sim::Launch& launch) const;

private:
    std::vector<bool> members_;
    std::uint64_t count_ = 0;
};

}  // namespace clinic::checker

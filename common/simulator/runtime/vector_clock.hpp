/// @file
/// A time for each of very many streams, cheap to copy.
#pragma once

#include <cstddef>
#include <functional>
#include <memory>

#include "simulator/runtime/block.hpp"

namespace clinic::sim {

/// A Time for each id, all 0 at first. It is a tree whose nodes never change, so copies share all
/// that they have in common, and a change costs the logarithm of the id.
class VectorClock {
public:
    /// The time for an id.
    [[nodiscard]] Time at(std::size_t id) const;

    /// Sets the time for an id.
    void set(std::size_t id, Time time);

    /// Takes the later of the two times, for each id.
    void join(const VectorClock& other);

    /// Calls `visit` with each id and its time, leaving out the parts that an earlier call has
    /// visited, in this clock or in a copy.
    void visit_new(const std::function<void(std::size_t id, Time time)>& visit) const;

    /// A part of the tree.
    struct Node;

private:
    std::shared_ptr<const Node> root_;
};

}  // namespace clinic::sim

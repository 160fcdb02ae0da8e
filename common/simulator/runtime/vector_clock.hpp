/// @file
/// Vector clocks: a Time for each agent, all 0 at first. The two kinds mean the same, and differ in
/// what is cheap. Threads read theirs at each access, and a dense one makes that a load. But with N
/// streams, N dense clocks would take N² of memory, where persistent ones share nearly all.
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <memory>
#include <vector>

#include "simulator/runtime/logical_time.hpp"

namespace clinic::sim {

/// Something that makes progress: a thread, a barrier, a group of asynchronous operations, or a
/// stream.
using Agent = std::uint32_t;

/// A point in an agent's progress. Whoever knows of one knows of those with lower counts.
struct Epoch {
    Agent agent = 0;  ///< Whose.
    Time count = 0;   ///< How far.
};

/// For threads: an array, which copies share until one of them changes.
class DenseVectorClock {
public:
    /// The highest count for an agent; 0 if there is none.
    [[nodiscard]] Time at(Agent agent) const {
        return counts_ != nullptr && agent < counts_->size() ? (*counts_)[agent] : 0;
    }
    /// Whether it has this one.
    [[nodiscard]] bool has(Epoch epoch) const { return at(epoch.agent) >= epoch.count; }
    /// Adds one.
    void add(Epoch epoch) {
        if (!has(epoch)) own_counts(epoch.agent + 1)[epoch.agent] = epoch.count;
    }
    /// Adds all of another's.
    void join(const DenseVectorClock& other);
    /// Whether one is a copy of the other.
    bool operator==(const DenseVectorClock&) const = default;

private:
    std::vector<Time>& own_counts(std::size_t least_size);

    std::shared_ptr<std::vector<Time>> counts_;
};

/// For streams: a tree whose nodes never change, so copies share all that they have in common. A
/// lookup or a change costs the logarithm of the agent.
class PersistentVectorClock {
public:
    /// The highest count for an agent; 0 if there is none.
    [[nodiscard]] Time at(Agent agent) const;
    /// Whether it has this one.
    [[nodiscard]] bool has(Epoch epoch) const { return at(epoch.agent) >= epoch.count; }
    /// Adds one.
    void add(Epoch epoch);
    /// Adds all of another's.
    void join(const PersistentVectorClock& other);
    /// Calls `visit` with each agent's latest epoch, leaving out the parts that an earlier call has
    /// visited, in this clock or in a copy.
    void visit_new(const std::function<void(Epoch)>& visit) const;

    /// A part of the tree.
    struct Node;

private:
    std::shared_ptr<const Node> root_;
};

}  // namespace clinic::sim

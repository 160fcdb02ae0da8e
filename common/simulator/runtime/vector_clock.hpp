/// @file
/// Vector clocks: a Time for each id, all 0 at first. One kind is quick to read, and the other
/// cheap to copy and change.
#pragma once

#include <cstddef>
#include <functional>
#include <memory>
#include <vector>

#include "simulator/runtime/block.hpp"

namespace clinic::sim {

/// Something that makes progress: a thread, a barrier, or a queue of asynchronous operations.
using Agent = std::uint32_t;

/// A point in an agent's progress. Whoever knows of one knows of those with lower counts.
struct Epoch {
    Agent agent = 0;  ///< Whose.
    Time count = 0;   ///< How far.
};

/// For the threads of a few blocks. A lookup, which accesses wait for, is one load. Copies share
/// their memory until one of them changes.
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

/// For streams, of which there may be very many, each with a copy. It is a tree whose nodes never
/// change, so copies share all that they have in common, and a change costs the logarithm of the
/// id.
class PersistentVectorClock {
public:
    /// The time for an id.
    [[nodiscard]] Time at(std::size_t id) const;

    /// Sets the time for an id.
    void set(std::size_t id, Time time);

    /// Takes the later of the two times, for each id.
    void join(const PersistentVectorClock& other);

    /// Calls `visit` with each id and its time, leaving out the parts that an earlier call has
    /// visited, in this clock or in a copy.
    void visit_new(const std::function<void(std::size_t id, Time time)>& visit) const;

    /// A part of the tree.
    struct Node;

private:
    std::shared_ptr<const Node> root_;
};

}  // namespace clinic::sim

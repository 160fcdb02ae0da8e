#include "simulator/runtime/vector_clock.hpp"

#include <algorithm>
#include <array>
#include <utility>

namespace clinic::sim {

/// The path to an agent's node is the bits of agent + 1, from the lowest up to the leading 1.
struct PersistentVectorClock::Node {
    Time time = 0;
    mutable bool visited = false;  // It and all below it.
    std::array<std::shared_ptr<const Node>, 2> children;
};

namespace {

using ClockNode = PersistentVectorClock::Node;
using ClockTree = std::shared_ptr<const ClockNode>;

ClockTree tree_with(const ClockTree& tree, Agent path, Time time) {
    auto copy = std::make_shared<ClockNode>(tree ? *tree : ClockNode{});
    copy->visited = false;
    if (path == 1) {
        copy->time = time;
    } else {
        copy->children[path % 2] = tree_with(copy->children[path % 2], path / 2, time);
    }
    return copy;
}

ClockTree joined_trees(const ClockTree& one, const ClockTree& other) {
    if (!one || !other || one == other) return one ? one : other;
    const ClockNode both{std::max(one->time, other->time),
                         false,
                         {joined_trees(one->children[0], other->children[0]),
                          joined_trees(one->children[1], other->children[1])}};
    for (const ClockTree* tree : {&other, &one}) {
        if ((*tree)->time == both.time && (*tree)->children == both.children) return *tree;
    }
    return std::make_shared<ClockNode>(both);
}

/// `top` is the leading 1 of the node's path, and `low` the bits below it.
void visit_tree(const ClockTree& tree, Agent top, Agent low,
                const std::function<void(Epoch)>& visit) {
    if (!tree || std::exchange(tree->visited, true)) return;
    if (tree->time != 0) visit({top + low - 1, tree->time});
    visit_tree(tree->children[0], 2 * top, low, visit);
    visit_tree(tree->children[1], 2 * top, low + top, visit);
}

}  // namespace

std::vector<Time>& DenseVectorClock::own_counts(std::size_t least_size) {
    if (counts_.use_count() != 1) {
        counts_ = counts_ == nullptr ? std::make_shared<std::vector<Time>>()
                                     : std::make_shared<std::vector<Time>>(*counts_);
    }
    if (counts_->size() < least_size) counts_->resize(least_size);
    return *counts_;
}

void DenseVectorClock::join(const DenseVectorClock& other) {
    if (counts_ == nullptr) counts_ = other.counts_;
    if (other.counts_ == nullptr || other.counts_ == counts_) return;
    const std::vector<Time>& theirs = *other.counts_;
    std::vector<Time>& mine = own_counts(theirs.size());
    std::transform(theirs.begin(), theirs.end(), mine.begin(), mine.begin(),
                   [](Time a, Time b) { return std::max(a, b); });
}

Time PersistentVectorClock::at(Agent agent) const {
    const Node* node = root_.get();
    for (Agent path = agent + 1; path > 1 && node != nullptr; path /= 2)
        node = node->children[path % 2].get();
    return node == nullptr ? 0 : node->time;
}

void PersistentVectorClock::add(Epoch epoch) {
    if (!has(epoch)) root_ = tree_with(root_, epoch.agent + 1, epoch.count);
}

void PersistentVectorClock::join(const PersistentVectorClock& other) {
    root_ = joined_trees(root_, other.root_);
}

void PersistentVectorClock::visit_new(const std::function<void(Epoch)>& visit) const {
    visit_tree(root_, 1, 0, visit);
}

}  // namespace clinic::sim

#include "simulator/runtime/knowledge.hpp"

#include <algorithm>
#include <bit>
#include <deque>
#include <utility>

#include "simulator/runtime/kernel_loops.hpp"

namespace clinic::sim {

bool knowledge_in_use = false;
std::uint64_t residence = 0;

namespace {

struct Mind {
    Knowledge known;
    Knowledge at_fence;
    Milestone step;
};

/// A block has an agent for each thread, whose counts are times: all before is known. One more
/// stands for all its threads at once, and is raised by `__syncthreads`.
struct Minds {
    std::uint32_t first = 0;
    std::vector<Mind> threads;
    Agent agents = 0;
    Agent fenced_agents = 0;  // The same again, for what a proxy fence has followed. 0 if none has.

    [[nodiscard]] bool holds(std::uint32_t thread) const { return thread - first < threads.size(); }
    [[nodiscard]] Agent all() const { return static_cast<Agent>(threads.size()); }
};

struct Residents {
    std::deque<Minds> blocks;
    Agent agents = 1;
    /// The last join. Threads that leave a barrier together mostly knew the same before it.
    Knowledge left, right, joined;
};

Residents& residents = *new Residents;

Agent new_agents(Agent count) {
    if (!knowledge_in_use) stop_cutting_loops();
    knowledge_in_use = true;
    return std::exchange(residents.agents, residents.agents + count);
}

Minds* find_minds(std::uint32_t thread) {
    for (Minds& block : residents.blocks) {
        if (block.holds(thread)) return &block;
    }
    return nullptr;
}

Minds& minds_of(std::uint32_t thread) {
    if (Minds* block = find_minds(thread)) return *block;
    const std::uint32_t threads = current_launch->block_threads();
    return residents.blocks.emplace_back(
        Minds{thread - thread % threads, std::vector<Mind>(threads), new_agents(threads + 1)});
}

Mind& mind_of(std::uint32_t thread) {
    Minds& block = minds_of(thread);
    return block.threads[thread - block.first];
}

/// Adds what `Order` says the running thread has seen of its own block.
void add_own_view(Knowledge& to, const Minds& block, Agent agents) {
    to.add({agents + block.all(), order.barrier});
    const std::uint32_t first_lane = running->rank - running->rank % card::warp_lanes;
    for (std::uint32_t lane = 0; lane < card::warp_lanes; ++lane) {
        if (running->met[lane] > order.barrier)
            to.add({agents + first_lane + lane, running->met[lane]});
    }
    to.add({agents + running->rank, ++order.now});
}

bool is_known(const Minds& block, Agent agents, std::uint32_t thread, Time time) {
    const Knowledge& known = knowledge_of(running->number);
    return time < known.of(agents + (thread - block.first)) ||
           time < known.of(agents + block.all());
}

void pool(Mind* minds, std::size_t count, unsigned lanes) {
    const auto each = [&](auto visit) {
        for (std::size_t i = 0; i < count; ++i) {
            if ((lanes >> i % card::warp_lanes & 1) != 0) visit(minds[i].known);
        }
    };
    Knowledge all;
    const Knowledge* last = &all;
    each([&](const Knowledge& one) {
        if (one != *std::exchange(last, &one)) all.join(one);
    });
    each([&](Knowledge& one) { one = all; });
}

}  // namespace

std::vector<Time>& Knowledge::own_counts(std::size_t least_size) {
    if (counts_.use_count() != 1) {
        counts_ = counts_ == nullptr ? std::make_shared<std::vector<Time>>()
                                     : std::make_shared<std::vector<Time>>(*counts_);
    }
    if (counts_->size() < least_size) counts_->resize(least_size);
    return *counts_;
}

void Knowledge::add(Milestone milestone) {
    if (!has(milestone)) own_counts(milestone.agent + 1)[milestone.agent] = milestone.count;
}

void Knowledge::join(const Knowledge& other) {
    if (counts_ == nullptr) counts_ = other.counts_;
    if (other.counts_ == nullptr || other.counts_ == counts_) return;
    const std::vector<Time>& theirs = *other.counts_;
    std::vector<Time>& mine = own_counts(theirs.size());
    std::transform(theirs.begin(), theirs.end(), mine.begin(), mine.begin(),
                   [](Time a, Time b) { return std::max(a, b); });
}

void forget_knowledge() {
    ++residence;
    if (std::exchange(knowledge_in_use, false)) residents = {};
}

Agent new_agent() {
    return new_agents(1);
}

const Knowledge& knowledge_of(std::uint32_t thread) {
    return mind_of(thread).known;
}

Knowledge knowledge_of_block(std::uint32_t block) {
    Knowledge all;
    for (const Mind& mind : minds_of(block).threads) all.join(mind.known);
    return all;
}

void learn(Milestone milestone) {
    mind_of(running->number).known.add(milestone);
}

void release(Knowledge& to) {
    const Minds& block = minds_of(running->number);
    const Mind& mind = block.threads[running->rank];
    to.join(mind.known);
    to.add(mind.step);
    add_own_view(to, block, block.agents);
}

void release_relaxed(Knowledge& to) {
    const Mind& mind = mind_of(running->number);
    to.join(mind.at_fence);
    to.add(mind.step);
}

void acquire(const Knowledge& from) {
    Knowledge& known = mind_of(running->number).known;
    if (known != residents.left || from != residents.right) {
        residents.joined = residents.left = known;
        residents.right = from;
        residents.joined.join(from);
    }
    known = residents.joined;
    order.warp_sync = order.now + 1;
}

Milestone take_step() {
    Milestone& step = mind_of(running->number).step;
    if (step.count++ == 0) step.agent = new_agent();
    learn(step);
    return step;
}

void fence_for_relaxed(bool with_accesses) {
    Mind& mind = mind_of(running->number);
    with_accesses ? release(mind.at_fence) : mind.at_fence.join(mind.known);
}

void fence_async_proxy() {
    Knowledge& known = mind_of(running->number).known;
    for (Minds& block : residents.blocks) {
        if (block.fenced_agents == 0) block.fenced_agents = new_agents(block.all() + 1);
        for (Agent i = 0; i <= block.all(); ++i)
            known.add({block.fenced_agents + i, known.of(block.agents + i)});
        if (block.holds(running->number)) add_own_view(known, block, block.fenced_agents);
    }
}

void pool_lanes(std::uint32_t first, unsigned lanes) {
    pool(&mind_of(first), std::bit_width(lanes), lanes);
}

void pool_block(std::uint32_t block) {
    std::vector<Mind>& threads = minds_of(block).threads;
    pool(threads.data(), threads.size(), ~0U);
}

bool has_heard_of(std::uint32_t thread, Time time) {
    const Minds* block = find_minds(thread);
    return block != nullptr && is_known(*block, block->agents, thread, time);
}

bool comes_after(std::uint32_t thread, Time time) {
    const std::uint32_t rank = thread - running_block();
    if (rank < current_launch->block_threads()) {
        const bool same_warp = rank / card::warp_lanes == running->rank / card::warp_lanes;
        if (rank == running->rank || time < order.barrier ||
            (same_warp && time < running->met[rank % card::warp_lanes]))
            return true;
    }
    return time < order.acquired || has_heard_of(thread, time);
}

bool comes_after_proxy_fence(std::uint32_t thread, Time time) {
    const Minds* block = find_minds(thread);
    return block != nullptr && block->fenced_agents != 0 &&
           is_known(*block, block->fenced_agents, thread, time);
}

}  // namespace clinic::sim

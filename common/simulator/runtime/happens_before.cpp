#include "simulator/runtime/happens_before.hpp"

#include <bit>
#include <deque>
#include <utility>

#include "simulator/runtime/kernel_loops.hpp"

namespace clinic::sim {
namespace {

struct ThreadClocks {
    DenseVectorClock known;
    DenseVectorClock at_fence;
    Epoch latest;
};

/// A block has an agent for each thread, whose counts are times: all before is known. One more
/// stands for all its threads at once, and is raised by `__syncthreads`.
struct BlockClocks {
    std::uint32_t first = 0;
    std::vector<ThreadClocks> threads;
    Agent agents = 0;
    Agent fenced_agents = 0;  // The same again, for what a proxy fence has followed. 0 if none has.

    [[nodiscard]] bool holds(std::uint32_t thread) const { return thread - first < threads.size(); }
    [[nodiscard]] Agent all() const { return static_cast<Agent>(threads.size()); }
};

struct Residents {
    std::deque<BlockClocks> blocks;
    Agent agents = 1;
    /// The last join. Threads that leave a barrier together mostly knew the same before it.
    DenseVectorClock left, right, joined;
};

Residents& residents = *new Residents;

Agent new_agents(Agent count) {
    if (!order.by_vector_clocks) stop_cutting_loops();
    order.by_vector_clocks = true;
    return std::exchange(residents.agents, residents.agents + count);
}

BlockClocks* find_block_clocks(std::uint32_t thread) {
    for (BlockClocks& block : residents.blocks) {
        if (block.holds(thread)) return &block;
    }
    return nullptr;
}

BlockClocks& block_clocks_of(std::uint32_t thread) {
    if (BlockClocks* block = find_block_clocks(thread)) return *block;
    const std::uint32_t threads = current_launch->block_threads();
    return residents.blocks.emplace_back(BlockClocks{
        thread - thread % threads, std::vector<ThreadClocks>(threads), new_agents(threads + 1)});
}

ThreadClocks& thread_clocks_of(std::uint32_t thread) {
    BlockClocks& block = block_clocks_of(thread);
    return block.threads[thread - block.first];
}

/// Adds what `Order` says the running thread has seen of its own block.
void add_own_view(DenseVectorClock& to, const BlockClocks& block, Agent agents) {
    to.add({agents + block.all(), order.barrier});
    const std::uint32_t first_lane = running->rank - running->rank % card::warp_lanes;
    for (std::uint32_t lane = 0; lane < card::warp_lanes; ++lane) {
        if (running->synced[lane] > order.barrier)
            to.add({agents + first_lane + lane, running->synced[lane]});
    }
    to.add({agents + running->rank, ++order.now});
}

bool is_known(const BlockClocks& block, Agent agents, std::uint32_t thread, Time time) {
    const DenseVectorClock& known = vector_clock_of(running->number);
    return time < known.at(agents + (thread - block.first)) ||
           time < known.at(agents + block.all());
}

void join_all(ThreadClocks* threads, std::size_t count, unsigned lanes) {
    const auto each = [&](auto visit) {
        for (std::size_t i = 0; i < count; ++i) {
            if ((lanes >> i % card::warp_lanes & 1) != 0) visit(threads[i].known);
        }
    };
    DenseVectorClock all;
    const DenseVectorClock* last = &all;
    each([&](const DenseVectorClock& one) {
        if (one != *std::exchange(last, &one)) all.join(one);
    });
    each([&](DenseVectorClock& one) { one = all; });
}

}  // namespace

void reset_vector_clocks() {
    if (std::exchange(order.by_vector_clocks, false)) residents = {};
}

Agent new_agent() {
    return new_agents(1);
}

const DenseVectorClock& vector_clock_of(std::uint32_t thread) {
    return thread_clocks_of(thread).known;
}

DenseVectorClock vector_clock_of_block(std::uint32_t block) {
    DenseVectorClock all;
    for (const ThreadClocks& own : block_clocks_of(block).threads) all.join(own.known);
    return all;
}

void observe(Epoch epoch) {
    thread_clocks_of(running->number).known.add(epoch);
}

void release(DenseVectorClock& to) {
    const BlockClocks& block = block_clocks_of(running->number);
    const ThreadClocks& own = block.threads[running->rank];
    to.join(own.known);
    to.add(own.latest);
    add_own_view(to, block, block.agents);
}

void release_relaxed(DenseVectorClock& to) {
    const ThreadClocks& own = thread_clocks_of(running->number);
    to.join(own.at_fence);
    to.add(own.latest);
}

void acquire(const DenseVectorClock& from) {
    DenseVectorClock& known = thread_clocks_of(running->number).known;
    if (known != residents.left || from != residents.right) {
        residents.joined = residents.left = known;
        residents.right = from;
        residents.joined.join(from);
    }
    known = residents.joined;
    order.warp_sync = order.now + 1;
}

Epoch new_epoch() {
    Epoch& latest = thread_clocks_of(running->number).latest;
    if (latest.count++ == 0) latest.agent = new_agent();
    observe(latest);
    return latest;
}

void fence_for_relaxed(bool with_accesses) {
    ThreadClocks& own = thread_clocks_of(running->number);
    with_accesses ? release(own.at_fence) : own.at_fence.join(own.known);
}

void fence_async_proxy() {
    DenseVectorClock& known = thread_clocks_of(running->number).known;
    for (BlockClocks& block : residents.blocks) {
        if (block.fenced_agents == 0) block.fenced_agents = new_agents(block.all() + 1);
        for (Agent i = 0; i <= block.all(); ++i)
            known.add({block.fenced_agents + i, known.at(block.agents + i)});
        if (block.holds(running->number)) add_own_view(known, block, block.fenced_agents);
    }
}

void join_lane_clocks(std::uint32_t first, unsigned lanes) {
    join_all(&thread_clocks_of(first), std::bit_width(lanes), lanes);
}

void join_block_clocks(std::uint32_t block) {
    std::vector<ThreadClocks>& threads = block_clocks_of(block).threads;
    join_all(threads.data(), threads.size(), ~0U);
}

bool was_acquired(std::uint32_t thread, Time time) {
    const BlockClocks* block = find_block_clocks(thread);
    return block != nullptr && is_known(*block, block->agents, thread, time);
}

bool happens_before(std::uint32_t thread, Time time) {
    const std::uint32_t rank = thread - running_block();
    if (rank < current_launch->block_threads()) {
        const bool same_warp = rank / card::warp_lanes == running->rank / card::warp_lanes;
        if (rank == running->rank || time < order.barrier ||
            (same_warp && time < running->synced[rank % card::warp_lanes]))
            return true;
    }
    return time < order.acquired || was_acquired(thread, time);
}

bool happens_before_proxy_fence(std::uint32_t thread, Time time) {
    const BlockClocks* block = find_block_clocks(thread);
    return block != nullptr && block->fenced_agents != 0 &&
           is_known(*block, block->fenced_agents, thread, time);
}

}  // namespace clinic::sim

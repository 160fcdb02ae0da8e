/// @file
/// Happens-before among the threads of a cluster: what each is sure has happened, as a vector
/// clock. Order is enough while a block's threads all meet at one barrier. This is for what orders
/// only some of them: mbarriers, named barriers, and the waits for TMA and wgmma. It costs nothing
/// until a block uses one of those, which sets Order::by_vector_clocks.
#pragma once

#include <utility>

#include "simulator/runtime/block.hpp"
#include "simulator/runtime/vector_clock.hpp"

namespace clinic::sim {

/// The one T that is about the resident blocks. It is a fresh one whenever they are new.
template <typename T>
T& for_residents() {
    static auto& kept = *new std::pair<Time, T>;
    if (kept.first != order.block) kept = {order.block, T()};
    return kept.second;
}

/// New blocks become resident.
void reset_vector_clocks();

/// An agent of which nobody knows anything yet.
Agent new_agent();

/// What a resident thread knows, by its Thread::number.
const DenseVectorClock& vector_clock_of(std::uint32_t thread);

/// What any thread of a resident block knows, by the number of its first.
DenseVectorClock vector_clock_of_block(std::uint32_t block);

/// The running thread has seen this happen.
void observe(Epoch epoch);

/// Hands over all that the running thread has done, and all that it knows of.
void release(DenseVectorClock& to);

/// Hands over only its own epochs, and what it knew at its last fence.
void release_relaxed(DenseVectorClock& to);

/// The running thread now knows all that was handed over.
void acquire(const DenseVectorClock& from);

/// Marks how far the running thread has come. Even a relaxed release tells of that.
Epoch new_epoch();

/// A fence: a relaxed release will now pass on what the running thread knows, and if asked its own
/// accesses too.
void fence_for_relaxed(bool with_accesses);

/// `fence.proxy.async`: TMA and wgmma can now see the writes that the running thread can.
void fence_async_proxy();

/// These lanes of the running block's warp that starts with thread `first` join their clocks.
void join_lane_clocks(std::uint32_t first, unsigned lanes);

/// So do all threads of the block that starts with this one.
void join_block_clocks(std::uint32_t block);

/// Whether the running thread has acquired what a thread did at that time.
bool was_acquired(std::uint32_t thread, Time time);

/// Whether it happens before the running thread's present: by that, by a barrier, or as its own.
bool happens_before(std::uint32_t thread, Time time);

/// Whether a proxy fence stands between it and the running thread.
bool happens_before_proxy_fence(std::uint32_t thread, Time time);

}  // namespace clinic::sim

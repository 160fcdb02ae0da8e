/// @file
/// What each thread is sure has happened, as a vector clock. `Order` is enough while a block's
/// threads all meet at one barrier. This is for what orders only some of them: mbarriers, named
/// barriers, and the waits for TMA and wgmma. It costs nothing until a block uses one of those.
#pragma once

#include <utility>

#include "simulator/runtime/block.hpp"
#include "simulator/runtime/vector_clock.hpp"

namespace clinic::sim {

/// Whether the resident blocks have used anything of this file.
extern bool knowledge_in_use;

/// Goes up whenever new blocks become resident. What was kept about the old ones is then void.
extern std::uint64_t residence;

/// The one T that is about the resident blocks. It is a fresh one whenever they are new.
template <typename T>
T& for_residents() {
    static auto& kept = *new std::pair<std::uint64_t, T>;
    if (kept.first != residence) kept = {residence, T()};
    return kept.second;
}

/// New blocks become resident.
void forget_knowledge();

/// An agent of which nobody knows anything yet.
Agent new_agent();

/// The Thread::number of the first thread in the running block.
inline std::uint32_t running_block() {
    return running->number - running->rank;
}

/// What a resident thread knows, by its Thread::number.
const DenseVectorClock& knowledge_of(std::uint32_t thread);

/// What any thread of a resident block knows, by the number of its first.
DenseVectorClock knowledge_of_block(std::uint32_t block);

/// The running thread has seen this happen.
void learn(Epoch epoch);

/// Hands over all that the running thread has done, and all that it knows of.
void release(DenseVectorClock& to);

/// Hands over only its steps, and what it knew at its last fence.
void release_relaxed(DenseVectorClock& to);

/// The running thread now knows all that was handed over.
void acquire(const DenseVectorClock& from);

/// Marks how far the running thread has come. Even a relaxed release tells of that.
Epoch take_step();

/// A fence: a relaxed release will now pass on what the running thread knows, and if asked its own
/// accesses too.
void fence_for_relaxed(bool with_accesses);

/// `fence.proxy.async`: TMA and wgmma can now see the writes that the running thread can.
void fence_async_proxy();

/// These lanes of the running block's warp that starts with thread `first` tell each other all.
void pool_lanes(std::uint32_t first, unsigned lanes);

/// So do all threads of the block that starts with this one.
void pool_block(std::uint32_t block);

/// Whether what a thread did at that time has been handed over to the running thread.
bool was_released_to_running(std::uint32_t thread, Time time);

/// Whether it is behind the running thread by any means: by that, or by a barrier, or as its own.
bool comes_after(std::uint32_t thread, Time time);

/// Whether a proxy fence stands between it and the running thread.
bool comes_after_proxy_fence(std::uint32_t thread, Time time);

}  // namespace clinic::sim

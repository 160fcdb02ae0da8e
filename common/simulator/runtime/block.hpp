/// @file
/// Runs the threads of a block, one at a time and in a fixed order, so that runs repeat. The blocks
/// of a cluster take turns.
#pragma once

#include <array>
#include <cstdint>

#include "simulator/runtime/card.hpp"
#include "simulator/runtime/launch.hpp"
#include "simulator/runtime/logical_time.hpp"

namespace clinic::sim {

/// A thread of the running block.
struct Thread {
    std::uint32_t number = 0;      ///< Counts through the whole grid, cluster by cluster.
    std::uint32_t rank = 0;        ///< Counts through its block.
    std::uint32_t seat = 0;        ///< Counts through its cluster.
    std::uint32_t block_rank = 0;  ///< Its block's place in the cluster.
    /// For each lane of its warp: this thread sees what that lane did before this time.
    std::array<Time, card::warp_lanes> synced{};
};

/// The thread that is running, or null while the host is.
extern Thread* running;

/// The Thread::number of the first thread in the running block.
inline std::uint32_t running_block() {
    return running->number - running->rank;
}

/// Whether the thread with this Thread::number is in the running block.
inline bool is_in_running_block(std::uint32_t thread) {
    return thread - running_block() < current_launch->block_threads();
}

/// The addresses of threads' stacks.
struct Stacks {
    std::uintptr_t base = 0;  ///< The lowest.
    std::size_t bytes = 0;    ///< How many.

    /// Whether this is one of them.
    [[nodiscard]] bool holds(std::uintptr_t address) const { return address - base < bytes; }
};

/// All of them, or none while a wgmma's sums must be watched. See lend_sums().
extern Stacks unwatched_stacks;

/// Whether an address is that of some thread's local variable.
bool on_thread_stack(std::uintptr_t address);

/// Fills shared memory whose contents a GPU leaves undefined.
void poison_shared(std::uintptr_t address, std::size_t bytes);

/// For an experiment: the word that poison_shared() uses in place of unwritten_word.
void set_shared_poison(std::uint32_t word);

/// For an experiment: what a shuffle reads, in place of 0, from a lane that takes no part in it.
void set_shuffle_poison(std::uint64_t bits);

/// Runs one block to its end, or all those of one cluster. False if the launch was abandoned
/// instead.
bool run_block(Launch& launch, std::uint64_t block);

/// Runs some of a block's threads, each to its end, as if the others were not there: barriers and
/// warp operations do not wait. False if the launch was abandoned.
bool run_alone(Launch& launch, std::uint64_t block, std::uint32_t first_seat, std::uint32_t seats);

/// One call of an instruction that all lanes of a warp must make together. See collective.hpp.
struct Collective {
    const char* name = "";  ///< What findings call it, such as "ldmatrix".
    void* code = nullptr;   ///< Where it is called.
    /// It reads or writes memory. The lanes do so in one step, so it is ordered with all that they
    /// do before and after, as if a `__syncwarp` stood on each side.
    bool uses_memory = false;
};

/// Waits for the warp's other lanes. The first to go on gets the mask of those that came; the rest
/// get 0, and wait until that one next waits or ends.
unsigned rendezvous(const Collective& call, void* payload);

/// After a rendezvous: makes another of its lanes the running thread, and returns its payload.
void* act_as_lane(int other);

/// From now on, each of these lanes of the running warp sees what the others have done.
void order_own_warp(unsigned lanes);

/// Like block_barrier(), for the barrier at `code`.
int wait_at_barrier(void* code, bool predicate);

/// Waits for the lanes of the warp that have not ended, as `__syncwarp` does. True for the first.
bool gather_warp(void* code);

/// How many warps of the running block have ended.
unsigned ended_warps();

/// Whether the running thread is in run_alone().
bool runs_alone();

/// Whether the thread with this Thread::seat has ended.
bool has_ended(std::uint32_t seat);

/// Lets the cluster's other threads run.
void yield();

/// Ends the running launch at once, as a fault does on a GPU.
[[noreturn]] void abandon_launch(cudaError_t fault);

}  // namespace clinic::sim

/// @file
/// Barriers that count arrivals, and order only the threads that use them: mbarriers, and a block's
/// sixteen named barriers. For a thread that runs alone, none of this does anything.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "simulator/runtime/happens_before.hpp"

namespace clinic::sim {

/// What a thread did at some time.
struct ThreadEvent {
    std::uint32_t thread = 0;  ///< Its Thread::number.
    std::uintptr_t code = 0;   ///< The instruction.
    Time time = 0;             ///< When.
};

/// What has come to a barrier in one phase.
struct Tally {
    std::int64_t due = 0;                    ///< The arrivals that it takes.
    std::int64_t arrived = 0;                ///< Those that have come.
    std::int64_t announced = 0;              ///< The bytes that it was told to expect.
    std::int64_t delivered = 0;              ///< Those that have come.
    int copies = 0;                          ///< The number of copies that brought them.
    std::uintptr_t announcement = 0;         ///< The last instruction that announced any.
    std::vector<ThreadEvent> arrivals = {};  ///< One for each instruction that arrived.
};

/// An mbarrier or a named barrier. It lasts as long as its block is resident.
struct PhasedBarrier {
    std::uint32_t block = 0;     ///< The Thread::number of its block's first thread.
    std::uintptr_t address = 0;  ///< Where that block has it; 0 for a named barrier.
    unsigned number = 0;        ///< A named barrier has one; mbarriers count from 0 at each `init`.
    bool has_siblings = false;  ///< Its `init` has made others in its block.
    ThreadEvent init;           ///< What made it.
    bool valid = true;          ///< `mbarrier.inval` has not ended it.
    std::int64_t count = 0;     ///< The arrivals that later phases take.
    std::int64_t phase = 0;     ///< The present one, from 0.
    Tally present;              ///< What has come in it.
    Tally previous;             ///< And in the one before.
    Epoch made;                 ///< Its initialisation. The ends of its phases count on from there.
    DenseVectorClock gathered;  ///< What all arrivals so far have handed over.
    DenseVectorClock published;  ///< The same, as it was when the last phase ended.

    /// The end of a phase.
    [[nodiscard]] Epoch end_of(std::int64_t which) const {
        return {made.agent, static_cast<Time>(made.count + 1 + which)};
    }
};

/// Why a thread cannot use an mbarrier. Each ends the launch.
enum class BarrierFlaw {
    unseen,       ///< It has not been made, or nothing orders that before this use.
    ended,        ///< `mbarrier.inval` has ended it.
    overwritten,  ///< Something else has been stored over it.
    bad_count,    ///< A count of arrivals or bytes is outside its range.
    surplus,      ///< One instruction makes more arrivals than the phase still takes.
};

/// The running thread's wrong use of a barrier.
struct BarrierMisuse {
    BarrierFlaw flaw = BarrierFlaw::unseen;  ///< What is wrong.
    const PhasedBarrier* barrier = nullptr;  ///< Null if there is none.
    std::string rule = {};                   ///< For a bad count: a sentence on it.
};

/// What an instruction or a copy brings to a barrier.
struct Arrival {
    std::int64_t count = 0;      ///< Arrivals.
    std::int64_t announced = 0;  ///< Bytes that are to come.
    std::int64_t delivered = 0;  ///< Bytes that have come.
    bool drops = false;          ///< Later phases take `count` arrivals fewer.
    bool is_extra = false;       ///< It is not among those that are due.
    bool must_not_end = false;   ///< It has promised not to be the last.
};

/// `mbarrier.init`.
void init_mbarrier(void* pointer, std::int64_t count, void* code);

/// The mbarrier that the running thread means. Null if it runs alone.
PhasedBarrier* find_mbarrier(const void* pointer);

/// The running thread, or its copy, arrives. Only an arrival proper hands over what it has done.
void arrive(PhasedBarrier& barrier, const Arrival& arrival, void* code);

/// Whether the last phase of this parity has ended. If not, the others get a turn first.
bool try_wait(PhasedBarrier& barrier, unsigned parity, void* code);

/// `bar.sync` or `bar.arrive`, for so many threads, or else for all that have not ended.
void use_named_barrier(unsigned number, std::optional<unsigned> threads, bool waits, void* code);

}  // namespace clinic::sim

/// @file
/// Threads that wait for something other than `__syncthreads`, and how a wait that can never end is
/// noticed. They spin: each looks again whenever the others have had a turn.
#pragma once

#include <vector>

#include "simulator/runtime/block.hpp"

namespace clinic::sim {

struct PhasedBarrier;  // See phased_barrier.hpp.

/// What a thread waits for.
struct Wait {
    const char* what = "";                   ///< Such as "the other blocks of the cluster".
    void* code = nullptr;                    ///< The instruction.
    const PhasedBarrier* barrier = nullptr;  ///< Or the end of this barrier's present phase.
};

/// A thread that will wait for ever.
struct StuckThread {
    std::uint32_t thread = 0;  ///< Its Thread::number.
    Wait wait;                 ///< What for.
    Site site;                 ///< Its stack.
};

/// Lets the other threads run. If they have long done nothing but the same, that is a deadlock,
/// which ends the launch.
void spin(const Wait& wait);

/// Something has happened that a thread may be waiting for.
void reset_idle_spins();

}  // namespace clinic::sim

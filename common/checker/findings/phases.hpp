/// @file
/// What the rules for mbarriers, TMA and wgmma share. One missing wait breaks several of them, in
/// an order that depends on which thread runs first. So they only suggest findings, and the one
/// that is nearest to the cause is reported as the launch ends.
#pragma once

#include <functional>
#include <optional>
#include <string>

#include "checker/findings/findings.hpp"
#include "simulator/runtime/observer.hpp"
#include "simulator/runtime/phased_barrier.hpp"

namespace clinic::checker {

/// The kinds of trouble, each before those that it can bring about.
enum class Trouble {
    misuse,      ///< A barrier that cannot be used at all.
    miscount,    ///< A phase that ends before all have come.
    conflict,    ///< Memory or sums that are used while an operation still has them.
    runs_ahead,  ///< A thread that arrives twice in what may be one phase.
    deadlock,    ///< A wait that never ends.
    early_end,   ///< A block that ends while its shared memory is in use.
};

/// Suggests a finding. It is made only if none of its kind, or an earlier kind, has been.
void suggest(Trouble trouble, const std::function<Finding()>& make);

/// Whether a thread of this launch has ended a wait on an mbarrier or a named barrier.
bool launch_has_phases();

/// "mbarrier 2 from line 85", or "barrier 3".
std::string barrier_name(const sim::PhasedBarrier& barrier);

/// "block (1,0,0)", for the Thread::number of any of its threads.
std::string block_name(std::uint32_t thread);

/// The line to show for a wait, which often stands in a helper.
sim::Place place_of_wait(const sim::Site& site);

/// A wait that ended on no new phase.
struct HollowWait {
    sim::Place place;      ///< Where it is.
    bool repeats = false;  ///< It ended on the same phase as before. Otherwise none had ended yet.
};

/// The one of a thread's that says most, on a barrier or with null on any: one that repeats.
std::optional<HollowWait> hollow_wait_of(std::uint32_t thread, const sim::PhasedBarrier* barrier);

/// Whether a thread has seen the end of any mbarrier's phase by waiting for it.
bool has_awaited_a_phase(std::uint32_t thread);

/// Whether a barrier has ended two phases that a thread does not know of, or had when the thread
/// last passed it. A wait tells only odd from even, so it may then take one phase for another.
bool was_lapped(std::uint32_t thread, const sim::PhasedBarrier& barrier);

/// Keeps the record of waits, and reports the best suggestion.
sim::Observer* phase_keeper();

}  // namespace clinic::checker

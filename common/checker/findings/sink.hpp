/// @file
/// Where all that the checks find ends up. They run inside another's process, from its hooks and
/// signal handlers, so there is one sink for the process, and it is never destroyed. Checks write
/// to it through the other headers of this folder; the session reads it.
#pragma once

#include <deque>
#include <map>
#include <optional>
#include <set>
#include <vector>

#include "checker/findings/phases.hpp"
#include "protocol/simulation.hpp"
#include "simulator/runtime/fragments.hpp"

namespace clinic::checker {

/// A finding, and its place among the causes.
struct KeptFinding {
    Finding finding;   ///< What was found.
    std::size_t turn;  ///< See current_turn().
};

/// A finding that waits for the end of its launch. See suggest().
struct Suggestion {
    Trouble trouble;         ///< How near it is to the cause.
    Finding finding;         ///< What was found.
    sim::Time blocks_began;  ///< When the first blocks that had any trouble began.
};

/// What is noted of a launch, until the next begins.
struct LaunchNotes {
    std::size_t earlier_spoiling_errors = 0;                 ///< Those of the time before it.
    bool is_new = true;                                      ///< See launch_is_new().
    bool has_phases = false;                                 ///< See launch_has_phases().
    std::map<std::uintptr_t, sim::FragmentMove> moves = {};  ///< See fragment_moved_at().
};

/// What a run has found so far.
struct Sink {
    SimulationResult result;                ///< But for its findings and its kernels.
    std::vector<KeptFinding> findings;      ///< See report().
    std::deque<KernelResult> verdicts;      ///< See record_verdict().
    std::optional<Suggestion> suggestion;   ///< The best so far.
    std::set<std::size_t> overrun_regions;  ///< See first_overrun_of().
    std::size_t turn = 0;                   ///< See current_turn().
    std::size_t spoiling_errors = 0;        ///< See spoiling_errors().
    bool gone_wrong = false;                ///< See has_gone_wrong().
    bool caught = false;                    ///< See catch_for_debugger().
    void (*on_new_error)() = [] {};         ///< Called after each new error.

    LaunchNotes launch;                  ///< On the current launch.
    LaunchSummary unlisted;              ///< Its summary, if the result has no room for more.
    LaunchSummary* summary = &unlisted;  ///< See launch_summary().

    /// The whole result. Errors come first, then warnings, then notes; each in the order of their
    /// causes. A kernel has its most weighty verdict, and of equals the one with the most work.
    [[nodiscard]] SimulationResult collect() const;
};

/// The process's one Sink.
Sink& sink();

}  // namespace clinic::checker

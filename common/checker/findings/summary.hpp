/// @file
/// The record of each launch, and the result that the run hands back.
#pragma once

#include <array>

#include "protocol/simulation.hpp"
#include "simulator/runtime/observer.hpp"

namespace clinic::checker {

/// What the run will hand back, apart from the findings and the verdicts.
SimulationResult& result();

/// The record of the current launch, for checks to add to.
LaunchSummary& launch_summary();

/// Whether an error that leaves memory in doubt has been reported since this launch began.
bool launch_broke_a_rule();

/// Whether this is the first launch of its kernel with its sizes and arguments. A loop that times a
/// kernel repeats it, and what is slow to work out is the same each time.
bool launch_is_new();

/// Starts and ends the records.
sim::Observer* summary_keeper();

/// Accesses in the current launch.
struct AccessCounts {
    std::array<std::array<std::int64_t, 5>, 2> by_touch{};  ///< Global, then shared.
    std::int64_t global_read_bytes = 0;                     ///< The size of all global reads.
    std::array<std::int64_t, 2> bulk_reads{};               ///< Of those, by TMA or wgmma.
    std::int64_t mma_terms = 0;                             ///< See LaunchSummary.
    std::int64_t wmma_terms = 0;                            ///< Likewise.
};

/// Every access adds to it, so it lies at a fixed address and not in the sink.
extern AccessCounts access_counts;

/// Counts one access.
inline void count_access(const sim::Access& access) {
    const bool shared = access.region->space == sim::Space::shared;
    ++access_counts.by_touch[shared ? 1 : 0][static_cast<std::size_t>(access.touch)];
    if (access.touch != sim::Touch::read) return;
    if (!shared) access_counts.global_read_bytes += static_cast<std::int64_t>(access.bytes);
    if (access.manner == sim::Manner::bulk) ++access_counts.bulk_reads[shared ? 1 : 0];
}

}  // namespace clinic::checker

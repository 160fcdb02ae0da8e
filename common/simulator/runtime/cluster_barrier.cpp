#include "simulator/runtime/cluster_barrier.hpp"

#include <array>

#include "simulator/runtime/happens_before.hpp"
#include "simulator/runtime/waiting.hpp"

namespace clinic::sim {
namespace {

struct ClusterBarrier {
    struct Seat {
        std::uint32_t arrivals = 0;
        std::uint32_t waits = 0;
    };
    std::vector<Seat> seats;
    std::uint32_t phase = 0;  // So many are complete.
    std::uint32_t late = 0;   // All seats before this one have come in the present phase.
    /// For even and odd phases, since a thread can be one ahead of another.
    std::array<DenseVectorClock, 2> handed_over;

    void end_phase_if_all_came() {
        while (late < seats.size() && (seats[late].arrivals > phase || has_ended(late))) ++late;
        if (late < seats.size()) return;
        late = 0;
        ++phase;
        reset_idle_spins();
    }
};

ClusterBarrier& cluster_barrier() {
    auto& barrier = for_residents<ClusterBarrier>();
    barrier.seats.resize(current_launch->cluster_threads());
    return barrier;
}

}  // namespace

void arrive_in_cluster(bool relaxed) {
    if (runs_alone()) return;
    ClusterBarrier& barrier = cluster_barrier();
    DenseVectorClock& handed_over =
        barrier.handed_over[barrier.seats[running->seat].arrivals++ % 2];
    relaxed ? release_relaxed(handed_over) : release(handed_over);
}

void wait_for_cluster_at(void* code) {
    if (runs_alone()) return;
    ClusterBarrier& barrier = cluster_barrier();
    const std::uint32_t phase = barrier.seats[running->seat].waits++;
    while (barrier.phase <= phase) {
        barrier.end_phase_if_all_came();
        if (barrier.phase <= phase) spin({"the other threads of the cluster", code});
    }
    acquire(barrier.handed_over[phase % 2]);
}

void wait_for_cluster() {
    wait_for_cluster_at(__builtin_return_address(0));
}

}  // namespace clinic::sim

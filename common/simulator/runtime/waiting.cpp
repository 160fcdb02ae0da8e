#include "simulator/runtime/waiting.hpp"

#include <algorithm>
#include <utility>

#include "simulator/runtime/observer.hpp"

namespace clinic::sim {
namespace {

/// A thread may try so often, and then go on to something that ends the wait.
constexpr int most_idle_spins = 100'000;

int idle_spins = 0;
std::uint64_t work_seen = 0;
std::vector<StuckThread>& stuck_threads = *new std::vector<StuckThread>;

}  // namespace

void spin(const Wait& wait) {
    const std::uint64_t work = order.block + current_launch->accesses + current_launch->barriers;
    if (std::exchange(work_seen, work) != work) reset_idle_spins();
    // One more round, in which each says where it is.
    if (++idle_spins > most_idle_spins) {
        if (std::ranges::count(stuck_threads, running->number, &StuckThread::thread) > 0) {
            notify(&Observer::on_deadlock, stuck_threads);
            abandon_launch(cudaErrorLaunchTimeout);
        }
        stuck_threads.push_back({running->number, wait, Site::here()});
    }
    yield();
}

void reset_idle_spins() {
    idle_spins = 0;
    stuck_threads.clear();
}

}  // namespace clinic::sim

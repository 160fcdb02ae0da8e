#include "simulator/runtime/host_loops.hpp"

#include <algorithm>
#include <array>
#include <climits>
#include <utility>

#include "simulator/runtime/access.hpp"
#include "simulator/runtime/call.hpp"
#include "simulator/runtime/left_out.hpp"
#include "support/format.hpp"

namespace clinic::sim {
namespace {

// Work is counted in rounds of innermost loops, and not in seconds, so that a program gets the same
// treatment on any machine.
constexpr double most_host_work = 1600.0 * 1600 * 1600;
constexpr double least_work_to_skip = 2e8;
constexpr double work_to_judge_by = 3e7;

/// The instructions of one loop tick in turn, and together move the count on by one tick.
std::array<double, std::tuple_size_v<decltype(routes)>> work_at_last_tick{};
double host_work = 0;

/// A loop's current run.
struct Pace {
    long long counter = LLONG_MAX;
    long long furthest = LLONG_MIN;  // In any run.
    long long rounds = 0;
    double work_before = 0;
    std::size_t calls_before = 0;
};

std::array<Pace, 1024> paces;

/// How many of the rounds that are left a loop should skip.
long long rounds_to_skip(const Pace& pace, long long left) {
    const double done = host_work - pace.work_before;
    const bool known = done >= least_work_to_skip || (done >= work_to_judge_by && pace.rounds > 1);
    if (!machine.may_skip_rounds || !known || call_count() != pace.calls_before) return 0;
    const double to_do = done / static_cast<double>(pace.rounds) * static_cast<double>(left);
    const bool too_much = host_work + to_do > most_host_work || !left_out().empty();
    return too_much && to_do > least_work_to_skip ? left - 1 : 0;
}

}  // namespace

void count_host_work(std::size_t instruction) {
    double& work = work_at_last_tick[instruction];
    work = std::max(work + accesses_per_tick, host_work);
    host_work = std::max(host_work, work);
}

#pragma GCC visibility push(default)
extern "C" long long clinic_pace(unsigned loop, long long counter, long long bound) {
    if (running != nullptr) return 0;
    Pace& pace = paces[loop % paces.size()];
    if (counter > pace.furthest) {
        pace.furthest = counter;
        ++progress_made;
    }
    if (counter <= pace.counter || counter >= bound) {
        pace = {counter < bound ? counter : LLONG_MAX, pace.furthest, 0, host_work, call_count()};
        return 0;
    }
    const long long step = counter - std::exchange(pace.counter, counter);
    ++pace.rounds;
    if (host_work - pace.work_before < work_to_judge_by) return 0;
    const long long left = (bound - counter + step - 1) / step;
    const long long skipped = rounds_to_skip(pace, left);
    if (skipped == 0) return 0;

    const Place place = Site::here().place();
    leave_out(
        place,
        sformat(
            "{} of the {} rounds of this loop on the host were not run: they would take too long",
            skipped, pace.rounds + left));
    pace.counter += skipped * step;
    return skipped * step;
}
#pragma GCC visibility pop

}  // namespace clinic::sim

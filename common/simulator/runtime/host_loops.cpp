#include "simulator/runtime/host_loops.hpp"

#include <algorithm>
#include <array>
#include <climits>
#include <utility>

#include "simulator/runtime/access.hpp"
#include "simulator/runtime/call.hpp"
#include "simulator/runtime/left_out.hpp"
#include "simulator/runtime/unhooking.hpp"
#include "support/format.hpp"

namespace clinic::sim {
namespace {

// Work is counted in rounds of innermost loops, and not in seconds, so that a program gets the same
// treatment on any machine.
constexpr double most_host_work = 1550.0 * 1550 * 1550;
constexpr double most_repeated_work = 1500.0 * 1500 * 1500;
constexpr double least_work_to_skip = 2e8;
constexpr double work_to_judge_by = 1e7;

/// The instructions of one loop tick in turn, and together move the count on by one tick.
std::array<double, std::tuple_size_v<decltype(region_cache)>> work_at_last_tick{};
std::array<std::array<std::uintptr_t, 8>, std::tuple_size_v<decltype(region_cache)>>
    recent_addresses{};
double host_work = 0;

constexpr std::size_t most_elements_of_a_modest_matrix = std::size_t{1550} * 1550;
constexpr double most_bytes_copied_again = 2e9;

/// What the program has asked of the device. Each member is a sum, so a round's is a difference.
struct Demand {
    std::size_t hashes = 0;
    std::size_t large_bytes = 0;  // Copied, in matrices that are more than modest.
    std::size_t held = 0;         // Bytes, streams and events.

    bool operator==(const Demand&) const = default;
};

Demand demand;

/// A loop's current run.
struct Pace {
    long long counter = LLONG_MAX;
    long long rounds = 0;
    double work_before = 0;
    std::size_t calls_before = 0;
    bool was_long = false;  // In an earlier run.
    long long left = 0;     // Rounds, counting the current one.
    bool planned = false;
    double work_after = 0;      // While it runs unhooked, and so uncounted: the count at its end.
    Demand demand_before = {};  // As the current round began.
    Demand last_round = {};
};

/// Tells a loop that gets further from one that an endless loop runs again and again.
struct Advance {
    long long furthest = LLONG_MIN;  // Its counter, since the loop around it got further.
    std::uint64_t moment = 0;        // When it last got further, by the count of progress.
    const Advance* outer = nullptr;
    std::uint64_t outer_moment = 0;
};

constexpr std::size_t most_loops = 1024;
std::array<Pace, most_loops> paces;
std::array<Advance, most_loops> advances;
const Advance* innermost = nullptr;

void note_progress(Advance& loop, long long counter, bool starts, bool ends) {
    if (starts && innermost != &loop) {
        loop.outer = innermost;
        if (innermost != nullptr &&
            std::exchange(loop.outer_moment, innermost->moment) != innermost->moment)
            loop.furthest = LLONG_MIN;
    }
    innermost = ends ? loop.outer : &loop;
    if (counter <= loop.furthest) return;
    loop.furthest = counter;
    loop.moment = ++progress_made;
}

/// Takes the hooks out of what the loop has kept busy.
void speed_up(const Pace& pace) {
    for (std::size_t i = 0; i < region_cache.size(); ++i) {
        if (work_at_last_tick[i] > pace.work_before) unhook(region_cache[i]);
    }
}

/// How often a loop will run again, if the loops that are under way around it repeat it.
double runs_to_come(const Pace& inner) {
    double runs = 1;
    for (const Pace& outer : paces) {
        if (&outer != &inner && outer.left > 0 && outer.work_before <= inner.work_before)
            runs *= static_cast<double>(outer.left);
    }
    return runs - 1;
}

/// Decides, once a loop has shown what a round costs. Returns how many rounds it should skip.
long long plan_rest(Pace& pace, long long left) {
    const double done = host_work - pace.work_before;
    const bool known = done >= least_work_to_skip || (done >= work_to_judge_by && pace.rounds > 1);
    if (!machine.may_leave_out || !known || call_count() != pace.calls_before) return 0;
    pace.planned = true;
    const double to_do = done / static_cast<double>(pace.rounds) * static_cast<double>(left - 1);
    // A loop that comes again is being timed, and need not use up the whole allowance first.
    const bool too_much =
        pace.was_long ? host_work + to_do + (done + to_do) * runs_to_come(pace) > most_repeated_work
                      : host_work + to_do > most_host_work;
    if (left_out().empty() ? too_much && to_do > least_work_to_skip : to_do > work_to_judge_by)
        return left - 1;
    if (to_do > work_to_judge_by) {
        speed_up(pace);
        pace.work_after = host_work + to_do;
    }
    return 0;
}

Demand demand_so_far() {
    return {demand.hashes, demand.large_bytes, demand.held + live_bytes()};
}

/// Whether the last two rounds did the same and kept nothing, and the rest would take long.
bool only_repeats(Pace& pace, long long left) {
    const Demand now = demand_so_far();
    const Demand before = std::exchange(pace.demand_before, now);
    const Demand round = {now.hashes - before.hashes, now.large_bytes - before.large_bytes,
                          now.held - before.held};
    const double to_copy = static_cast<double>(round.large_bytes) * static_cast<double>(left - 1);
    return std::exchange(pace.last_round, round) == round && round.held == 0 &&
           machine.may_leave_out && to_copy > (left_out().empty() ? most_bytes_copied_again : 0);
}

/// Returns how many rounds a loop of the host's own work should skip.
long long pace_work(Pace& pace, long long left) {
    if (host_work - pace.work_before < work_to_judge_by) return 0;
    if (left == 1 && pace.work_after > 0) {
        restore_hooks();
        host_work = std::max(host_work, pace.work_after);
    }
    return pace.planned ? 0 : plan_rest(pace, left);
}

}  // namespace

void note_request(std::string_view what) {
    demand.hashes += std::hash<std::string_view>()(what);
    if (what.find("Create") != std::string_view::npos) ++demand.held;
    if (what.find("Destroy") != std::string_view::npos) --demand.held;
}

void note_copy(const Copy& copy) {
    const std::size_t bytes = copy.width * copy.height;
    std::size_t element = sizeof(float);
    for (const CopySide& side : {copy.to, copy.from}) {
        if (side.region == nullptr) continue;
        element = std::max(element, side.region->element_bytes());
        demand.hashes += bytes * (side.address - side.region->base + 1);
    }
    if (bytes / element > most_elements_of_a_modest_matrix) demand.large_bytes += bytes;
}

void count_host_work(std::size_t instruction, std::uintptr_t address) {
    // One that fetches the pointer out of a vector runs for each operand, and not once a round. It
    // keeps to a few addresses, where one that walks a matrix moves on.
    auto& recent = recent_addresses[instruction];
    const bool walks = std::ranges::find(recent, address) == recent.end();
    std::shift_right(recent.begin(), recent.end(), 1);
    recent.front() = address;
    double& work = work_at_last_tick[instruction];
    work = std::max(work + (walks ? accesses_per_tick : 0), host_work);
    host_work = std::max(host_work, work);
}

#pragma GCC visibility push(default)
extern "C" long long clinic_pace(unsigned loop, long long counter, long long bound) {
    if (running != nullptr) return 0;
    if (end_soon != nullptr) end_if_asked();
    Pace& pace = paces[loop % most_loops];
    note_progress(advances[loop % most_loops], counter, counter <= pace.counter, counter >= bound);
    if (counter <= pace.counter || counter >= bound) {
        pace = {counter < bound ? counter : LLONG_MAX,
                0,
                host_work,
                call_count(),
                pace.was_long || pace.planned,
                counter < bound ? 1 : 0};
        pace.demand_before = demand_so_far();
        return 0;
    }
    const long long step = counter - std::exchange(pace.counter, counter);
    ++pace.rounds;
    const long long left = pace.left =
        step == 1 ? bound - counter : (bound - counter + step - 1) / step;
    const bool repeats = call_count() != pace.calls_before && only_repeats(pace, left);
    const long long skipped = repeats ? left - 1 : pace_work(pace, left);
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

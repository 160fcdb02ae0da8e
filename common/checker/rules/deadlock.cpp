/// @file
/// `deadlock`: who waits for what, once no thread can go on.
#include <algorithm>
#include <tuple>

#include "checker/findings/describe.hpp"
#include "checker/findings/phases.hpp"
#include "checker/rules/rules.hpp"
#include "protocol/lessons.hpp"
#include "simulator/runtime/waiting.hpp"
#include "support/format.hpp"

namespace clinic::checker {
namespace {

/// Why a wait does not end. Each can leave other threads with any of those after it.
enum class Stall {
    bytes,         ///< All copies have come, and their bytes are not those announced.
    lapped,        ///< The barrier has gone on by two phases, with no wait for the thread.
    missed_phase,  ///< The thread has not seen the last phase end, and waits for the one after.
    count,         ///< Some have arrived in the first phase, but not enough.
    nobody,        ///< Nothing has ever arrived.
    straggler,     ///< Some have arrived, and earlier phases had enough.
    other,
};

/// Threads of one block that wait in one place for one thing.
struct Waiters {
    sim::Wait wait;
    sim::Place place;
    std::uint32_t block = 0;  // Its first thread.
    std::vector<std::int64_t> ranks;

    [[nodiscard]] Stall stall() const {
        const sim::PhasedBarrier* barrier = wait.barrier;
        if (barrier == nullptr) return Stall::other;
        const sim::Tally& tally = barrier->present;
        const auto thread = static_cast<std::uint32_t>(block + ranks[0]);
        if (tally.delivered != tally.announced && tally.copies >= barrier->previous.copies)
            return Stall::bytes;
        if (barrier->address != 0 && !barrier->previous.arrivals.empty() &&
            was_lapped(thread, *barrier))
            return Stall::lapped;
        if (barrier->address != 0 && barrier->phase > 0 &&
            !sim::vector_clock_of(thread).has(barrier->end_of(barrier->phase - 1)))
            return Stall::missed_phase;
        if (barrier->phase == 0) return tally.arrived > 0 ? Stall::count : Stall::nobody;
        return tally.arrived > 0 ? Stall::straggler : Stall::other;
    }

    [[nodiscard]] std::string describe() const {
        const bool one = ranks.size() == 1;
        const std::string who =
            sformat("{} {} of {} {} at {}", one ? "thread" : "threads", ranges_of(Cells(ranks)),
                    block_name(block), one ? "waits" : "wait", line_name(place));
        if (wait.barrier == nullptr) return sformat("{} for {}", who, wait.what);
        const sim::Tally& tally = wait.barrier->present;
        std::string come =
            sformat("{} of {}", tally.arrived,
                    counted(tally.due, wait.barrier->address != 0 ? "arrival" : "thread"));
        if (tally.announced != 0 || tally.delivered != 0)
            come += sformat(" and {} of {} bytes", tally.delivered, tally.announced);
        return sformat("{} for phase {} of {}: {} have come", who, wait.barrier->phase,
                       barrier_name(*wait.barrier), come);
    }
};

/// The likeliest cause comes first.
std::vector<Waiters> group_waiters(std::vector<sim::StuckThread> threads) {
    std::ranges::sort(threads, {}, &sim::StuckThread::thread);
    const std::uint32_t size = sim::current_launch->block_threads();
    std::vector<Waiters> groups;
    for (const sim::StuckThread& stuck : threads) {
        const bool polls = stuck.wait.barrier == nullptr || stuck.wait.barrier->address != 0;
        const Waiters one{stuck.wait,
                          polls ? place_of_wait(stuck.site) : stuck.site.place(),
                          stuck.thread / size * size,
                          {}};
        auto group = std::ranges::find_if(groups, [&](const Waiters& other) {
            return other.block == one.block && other.place == one.place &&
                   other.wait.barrier == one.wait.barrier;
        });
        if (group == groups.end()) group = groups.insert(group, one);
        group->ranks.push_back(stuck.thread % size);
    }
    std::ranges::stable_sort(groups, {}, [](const Waiters& group) {
        return std::tuple(group.stall(), group.wait.barrier == nullptr, group.ranks.size());
    });
    return groups;
}

void advise_on_bytes(Finding& finding, const sim::Tally& tally) {
    finding.message = sformat("this wait never ends: {} bytes are announced, and {} come",
                              tally.announced, tally.delivered);
    finding.advice =
        tally.announcement == 0
            ? "before the copies, arrive with expect_tx and the bytes that they will bring"
            : sformat(
                  "announce at {} just the bytes that the copies to this mbarrier bring: a box "
                  "counts in full, even beyond the matrix's edge",
                  line_name(place_of(tally.announcement)));
    finding.lesson = lesson_on::tensor_maps;
}

void advise_on_nobody(Finding& finding, const std::vector<Waiters>& groups) {
    finding.message = "this wait never ends: nothing arrives on its barrier";
    const auto is_at_start = [](const Waiters& group) {
        return group.wait.barrier == nullptr || group.stall() == Stall::nobody;
    };
    const auto is_elsewhere = [&](const Waiters& group) {
        return group.wait.barrier != nullptr && group.place != groups[0].place;
    };
    if (std::ranges::all_of(groups, is_at_start) && std::ranges::any_of(groups, is_elsewhere)) {
        finding.advice =
            "each side waits for the other to begin: a stage is empty at first, so the producer's "
            "first wait must pass, which parity 1 does";
    } else {
        finding.advice = sformat("make the threads that this waits for arrive on {}",
                                 barrier_name(*groups[0].wait.barrier));
    }
}

Finding describe_deadlock(const std::vector<Waiters>& groups) {
    constexpr std::size_t most_groups = 4;
    const Waiters& first = groups.front();
    Finding finding = error_at(first.place, "deadlock", "this wait never ends");
    for (std::size_t i = 0; i < std::min(groups.size(), most_groups); ++i)
        finding.details.push_back(groups[i].describe());
    if (first.wait.barrier == nullptr) return finding;

    const sim::PhasedBarrier& barrier = *first.wait.barrier;
    const sim::Tally& tally = barrier.present;
    finding.lesson = lesson_on::warp_roles;
    const Stall stall = first.stall();
    if (stall == Stall::bytes) advise_on_bytes(finding, tally);
    if (stall == Stall::nobody) advise_on_nobody(finding, groups);
    if (stall == Stall::lapped) {
        finding.message = "this wait never ends: its barrier has run a whole lap ahead";
        finding.advice = sformat(
            "nothing makes the arrival at {} wait for these threads: put a barrier between their "
            "reads of a stage and its next filling",
            line_name(place_of(barrier.previous.arrivals.back().code)));
    }
    if (stall == Stall::missed_phase) {
        finding.message = "this wait never ends: it has missed its phase";
        finding.advice = sformat(
            "phase {} has ended, and a wait for that one has parity {}: the parity starts at 0, "
            "and flips each time that the barrier is used",
            barrier.phase - 1, (barrier.phase - 1) % 2);
    }
    if (stall == Stall::count) {
        finding.message = sformat("this wait never ends: its barrier counts to {}, and gets to {}",
                                  tally.due, tally.arrived);
        finding.advice = sformat("its count must be the number of threads that arrive, as at {}",
                                 line_name(place_of(tally.arrivals.back().code)));
    }
    if ((stall == Stall::straggler || stall == Stall::other) &&
        !barrier.previous.arrivals.empty()) {
        finding.details.push_back(
            sformat("the phase before was ended by an arrival at {}",
                    line_name(place_of(barrier.previous.arrivals.back().code))));
    }
    return finding;
}

class DeadlockCheck final : public sim::Observer {
    void on_deadlock(const std::vector<sim::StuckThread>& threads) override {
        suggest(Trouble::deadlock, [&] { return describe_deadlock(group_waiters(threads)); });
    }
};

}  // namespace

sim::Observer* deadlock_check() {
    return new DeadlockCheck;
}

}  // namespace clinic::checker

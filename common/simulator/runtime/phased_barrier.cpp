#include "simulator/runtime/phased_barrier.hpp"

#include <map>
#include <utility>

#include "simulator/runtime/access.hpp"
#include "simulator/runtime/cluster.hpp"
#include "simulator/runtime/waiting.hpp"
#include "support/format.hpp"

namespace clinic::sim {
namespace {

constexpr std::int64_t largest_count = (1 << 20) - 1;
constexpr unsigned named_barriers = 16;

/// What an mbarrier's own bytes hold, so that a store over them shows.
constexpr std::uint64_t mbarrier_mark = 0x3C5A'0B17'4D29'6E83;

/// By block, and by address or number.
using BarrierMap = std::map<std::pair<std::uint32_t, std::uintptr_t>, PhasedBarrier>;

BarrierMap& resident_barriers() {
    return for_residents<BarrierMap>();
}

/// By the Thread::number of a warp's first lane: the phase of a named barrier that it arrived in.
struct ArrivedWarps : std::map<std::uint32_t, std::int64_t> {};

[[noreturn]] void refuse_use(const BarrierMisuse& misuse) {
    notify(&Observer::on_barrier_misuse, misuse);
    abandon_launch(cudaErrorLaunchFailure);
}

void check_count(const char* noun, std::int64_t count, std::int64_t least) {
    if (count >= least && count <= largest_count) return;
    refuse_use(
        {BarrierFlaw::bad_count, nullptr,
         sformat("it is given {} {}, and takes from {} to {}", count, noun, least, largest_count)});
}

void end_phase_if_complete(PhasedBarrier& barrier) {
    const Tally& tally = barrier.present;
    if (tally.arrived < tally.due || tally.delivered != tally.announced) return;
    barrier.gathered.add(barrier.end_of(barrier.phase++));
    barrier.published = barrier.gathered;
    barrier.previous = std::exchange(barrier.present, {barrier.count});
    reset_idle_spins();
}

void pass(const PhasedBarrier& barrier, void* code) {
    notify(&Observer::on_phase_awaited, barrier, address_of(code));
    acquire(barrier.published);
}

}  // namespace

void init_mbarrier(void* pointer, std::int64_t count, void* code) {
    touch(pointer, sizeof mbarrier_mark, sizeof mbarrier_mark, Touch::write, code);
    if (runs_alone()) return;
    check_count("arrivals", count, 1);
    *static_cast<std::uint64_t*>(pointer) = mbarrier_mark;
    PhasedBarrier& barrier = resident_barriers()[{running_block(), address_of(pointer)}];
    const Epoch made =
        barrier.made.agent == 0 ? Epoch{new_agent(), 1} : barrier.end_of(barrier.phase + 1);
    barrier = {};
    barrier.block = running_block();
    barrier.address = address_of(pointer);
    barrier.init = {running->number, address_of(code), order.now};
    unsigned siblings = 0;
    for (auto& [key, other] : resident_barriers()) {
        if (other.block != barrier.block || other.init.code != barrier.init.code) continue;
        other.number = siblings++;
        if (&other != &barrier) other.has_siblings = barrier.has_siblings = true;
    }
    barrier.count = barrier.present.due = count;
    barrier.made = made;
    observe(made);
}

PhasedBarrier* find_mbarrier(const void* pointer) {
    if (runs_alone()) return nullptr;
    const std::uint32_t block =
        running->number - running->seat + block_of(pointer) * current_launch->block_threads();
    const std::uintptr_t address = address_in_own_block(pointer);
    const auto found = resident_barriers().find({block, address});
    if (found == resident_barriers().end()) refuse_use({BarrierFlaw::unseen});
    PhasedBarrier& barrier = found->second;
    if (!barrier.valid) refuse_use({BarrierFlaw::ended, &barrier});
    if (!vector_clock_of(running->number).has(barrier.made))
        refuse_use({BarrierFlaw::unseen, &barrier});
    if (*static_cast<const std::uint64_t*>(pointer) != mbarrier_mark)
        refuse_use({BarrierFlaw::overwritten, &barrier});
    return &barrier;
}

void arrive(PhasedBarrier& barrier, const Arrival& arrival, void* code) {
    check_count("arrivals", arrival.count, 0);
    check_count("bytes", arrival.announced, 0);
    Tally& tally = barrier.present;
    if (!arrival.is_extra) tally.arrived += arrival.count;
    tally.announced += arrival.announced;
    tally.delivered += arrival.delivered;
    if (arrival.announced > 0) tally.announcement = address_of(code);
    if (arrival.delivered > 0) ++tally.copies;
    if (arrival.drops) barrier.count -= arrival.count;
    if (arrival.count > 0) tally.arrivals.push_back({running->number, address_of(code), order.now});
    if (tally.arrived + (arrival.must_not_end ? 1 : 0) > tally.due)
        refuse_use({BarrierFlaw::surplus, &barrier});
    notify(&Observer::on_arrival, barrier, arrival, address_of(code));
    // A copy hands over what its thread had done, too: it cannot have started before that.
    if (arrival.count > 0 || arrival.delivered > 0) release(barrier.gathered);
    reset_idle_spins();
    end_phase_if_complete(barrier);
}

bool try_wait(PhasedBarrier& barrier, unsigned parity, void* code) {
    const auto has_ended = [&] { return barrier.phase % 2 != parity % 2; };
    if (!has_ended()) spin({"", code, &barrier});
    if (!has_ended()) return false;
    pass(barrier, code);
    return true;
}

void use_named_barrier(unsigned number, std::optional<unsigned> threads, bool waits, void* code) {
    if (runs_alone()) return;
    const unsigned whole =
        (current_launch->block_threads() + card::warp_lanes - 1) / card::warp_lanes;
    const unsigned count = threads.value_or(whole * card::warp_lanes);
    if (number >= named_barriers || count == 0 || count % card::warp_lanes != 0) {
        refuse_use({BarrierFlaw::bad_count, nullptr,
                    number >= named_barriers
                        ? sformat("its number is {}, and a block has barriers 0 to 15", number)
                        : sformat("it is given {} threads, and counts whole warps of 32", count)});
    }
    PhasedBarrier& barrier = resident_barriers()[{running_block(), number}];
    if (barrier.made.agent == 0) {
        barrier.block = running_block();
        barrier.number = number;
        barrier.made = {new_agent(), 0};
    }

    // A warp arrives as one, and counts as 32 threads however many of them are left.
    const bool leads = gather_warp(code);
    std::int64_t& phase = for_residents<ArrivedWarps>()[running->number - lane()];
    if (leads) {
        phase = barrier.phase;
        if (barrier.present.arrived == 0) barrier.count = barrier.present.due = count;
        arrive(barrier, {card::warp_lanes}, code);
    }
    if (!waits) return;
    for (const std::int64_t mine = phase; barrier.phase == mine;) {
        // One that is for the whole block does not wait for warps that have ended.
        if (count == whole * card::warp_lanes && leads) {
            barrier.present.due = count - ended_warps() * card::warp_lanes;
            end_phase_if_complete(barrier);
        }
        if (barrier.phase == mine) spin({"", code, &barrier});
    }
    pass(barrier, code);
}

}  // namespace clinic::sim

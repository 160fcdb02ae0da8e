#include "checker/findings/phases.hpp"

#include <algorithm>
#include <map>
#include <utility>

#include "checker/findings/describe.hpp"
#include "checker/findings/sink.hpp"
#include "checker/findings/summary.hpp"
#include "support/format.hpp"

namespace clinic::checker {
namespace {

/// One thread's waits on one mbarrier.
struct WaitHistory {
    std::uintptr_t last_code = 0;
    sim::Time last_end = 0;
    bool saw_an_end = false;
    std::optional<sim::Site> hollow;
    bool repeats = false;
    bool lapped = false;
};

using WaitHistories = std::map<std::uint32_t, std::map<const sim::PhasedBarrier*, WaitHistory>>;

bool is_lapped(std::uint32_t thread, const sim::PhasedBarrier& barrier) {
    return barrier.phase > 1 &&
           !sim::vector_clock_of(thread).has(barrier.end_of(barrier.phase - 2));
}

class PhaseKeeper final : public sim::Observer {
    void on_phase_awaited(const sim::PhasedBarrier& barrier, std::uintptr_t code) override {
        sink().launch.has_phases = true;
        if (barrier.address == 0) return;
        WaitHistory& waits = sim::for_residents<WaitHistories>()[sim::running->number][&barrier];
        const sim::Time end = barrier.end_of(barrier.phase - 1).count;
        const bool repeats = waits.last_code == code && waits.last_end == end;
        if ((repeats && !waits.repeats) || (barrier.phase == 0 && !waits.hollow))
            waits.hollow = sim::Site::here();
        waits.repeats |= repeats;
        waits.lapped |= is_lapped(sim::running->number, barrier);
        waits.saw_an_end |= barrier.phase > 0;
        waits.last_code = code;
        waits.last_end = end;
    }

    void on_launch_end(sim::Launch& /*launch*/) override {
        const auto best = std::exchange(sink().suggestion, std::nullopt);
        if (best && !launch_broke_a_rule()) report(best->finding);
    }
};

}  // namespace

void suggest(Trouble trouble, const std::function<Finding()>& make) {
    std::optional<Suggestion>& best = sink().suggestion;
    if (best && (best->blocks_began != sim::order.block || best->trouble <= trouble)) return;
    best = {trouble, make(), sim::order.block};
    expect_error();
}

bool launch_has_phases() {
    return sink().launch.has_phases;
}

std::string barrier_name(const sim::PhasedBarrier& barrier) {
    if (barrier.address == 0) return sformat("barrier {}", barrier.number);
    const std::string line = line_name(place_of(barrier.init.code));
    return barrier.has_siblings ? sformat("mbarrier {} from {}", barrier.number, line)
                                : sformat("the mbarrier from {}", line);
}

std::string block_name(std::uint32_t thread) {
    const Xyz block = sim::current_launch->thread_id(thread).block;
    return sformat("block ({},{},{})", block.x, block.y, block.z);
}

sim::Place place_of_wait(const sim::Site& site) {
    const sim::Place launch = sim::current_launch->site.place();
    std::vector<sim::Place> places = site.places();
    std::erase(places, launch);
    if (places.empty()) return launch;
    // A loop around the instruction keeps its function from counting as a mere wrapper.
    const auto is_instruction = [](const sim::Place& place) {
        return place.text().find('"') != std::string_view::npos ||
               place.text().find("asm") != std::string_view::npos;
    };
    return places.size() > 1 && is_instruction(places[0]) ? places[1] : places[0];
}

std::optional<HollowWait> hollow_wait_of(std::uint32_t thread, const sim::PhasedBarrier* barrier) {
    std::optional<HollowWait> found;
    for (const auto& [one, waits] : sim::for_residents<WaitHistories>()[thread]) {
        if ((barrier == nullptr || one == barrier) && waits.hollow && (!found || waits.repeats))
            found = HollowWait{place_of_wait(*waits.hollow), waits.repeats};
    }
    return found;
}

bool has_awaited_a_phase(std::uint32_t thread) {
    return std::ranges::any_of(sim::for_residents<WaitHistories>()[thread],
                               [](const auto& entry) { return entry.second.saw_an_end; });
}

bool was_lapped(std::uint32_t thread, const sim::PhasedBarrier& barrier) {
    return is_lapped(thread, barrier) ||
           sim::for_residents<WaitHistories>()[thread][&barrier].lapped;
}

sim::Observer* phase_keeper() {
    return new PhaseKeeper;
}

}  // namespace clinic::checker

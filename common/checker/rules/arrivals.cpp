/// @file
/// `barrier` and `lifetime`: an mbarrier or a named barrier that is not there when it is used, or
/// gets more than it counts.
#include <algorithm>
#include <map>
#include <set>

#include "checker/findings/describe.hpp"
#include "checker/findings/phases.hpp"
#include "checker/rules/rules.hpp"
#include "protocol/lessons.hpp"
#include "simulator/runtime/waiting.hpp"
#include "support/format.hpp"

namespace clinic::checker {
namespace {

using sim::BarrierFlaw;
using sim::PhasedBarrier;

Finding describe_unseen_init(const sim::BarrierMisuse& misuse, const sim::Place& place) {
    Finding finding = error_at(place, "barrier", "this mbarrier may be used before it is made");
    const PhasedBarrier* barrier = misuse.barrier;
    finding.details = {
        barrier == nullptr
            ? sformat("{} uses it here, and no mbarrier.init has made one there", actor_name())
            : sformat("{} makes it at {}, and nothing makes {} wait for that",
                      thread_name(barrier->init.thread), line_name(place_of(barrier->init.code)),
                      actor_name())};
    const bool in_cluster = sim::current_launch->cluster_blocks() > 1;
    finding.advice = in_cluster ? "after mbarrier.init, put fence.mbarrier_init and then a barrier "
                                  "for the whole cluster"
                                : "put __syncthreads() between mbarrier.init and its first use";
    finding.lesson = in_cluster ? lesson_on::persistent_blocks : lesson_on::tensor_maps;
    return finding;
}

Finding describe_misuse(const sim::BarrierMisuse& misuse) {
    const sim::Place place = place_of_wait(sim::Site::here());
    if (misuse.flaw == BarrierFlaw::unseen) return describe_unseen_init(misuse, place);
    Finding finding = error_at(place, "barrier", "");
    finding.lesson = lesson_on::tensor_maps;
    if (misuse.flaw == BarrierFlaw::bad_count) {
        finding.message = "this barrier is given a number that it cannot take";
        finding.details = {misuse.rule};
        return finding;
    }
    const PhasedBarrier& barrier = *misuse.barrier;
    if (misuse.flaw == BarrierFlaw::ended) {
        finding.message = "this mbarrier is used after mbarrier.inval has ended it";
        finding.details = {sformat("{} uses {} here", actor_name(), barrier_name(barrier))};
    } else if (misuse.flaw == BarrierFlaw::overwritten) {
        finding.message = "something has been stored over this mbarrier";
        finding.details = {sformat("{} uses {} here", actor_name(), barrier_name(barrier))};
        finding.advice = "give it 8 bytes of shared memory that no tile overlaps";
    } else {
        finding.message = barrier.present.arrived > barrier.present.due
                              ? "more arrive on this barrier than it counts"
                              : "this arrival says noComplete, but is the last of its phase";
        finding.details = {sformat("with {}, {} come in phase {} of {}, which takes {}",
                                   actor_name(), counted(barrier.present.arrived, "arrival"),
                                   barrier.phase, barrier_name(barrier), barrier.present.due)};
    }
    return finding;
}

/// Whether what the running thread brings now could as well have come in the phase before.
bool may_count_earlier(const PhasedBarrier& barrier) {
    if (barrier.phase == 0 ||
        sim::vector_clock_of(sim::running->number).has(barrier.end_of(barrier.phase - 1)))
        return false;
    const auto is_behind = [](const sim::ThreadEvent& event) {
        return sim::happens_before(event.thread, event.time);
    };
    return barrier.previous.copies > 0 ||
           !std::ranges::all_of(barrier.previous.arrivals, is_behind);
}

using Surplus = std::pair<Trouble, Finding>;

Surplus describe_late_bytes(const PhasedBarrier& barrier, std::int64_t bytes, std::uintptr_t code) {
    const sim::Tally& last = barrier.previous;
    Finding finding = error_at(place_of(last.announcement != 0 ? last.announcement : code),
                               "barrier", "the copies bring more bytes than are announced");
    finding.details = {
        sformat("phase {} of {} ends when {} bytes have come", barrier.phase - 1,
                barrier_name(barrier), last.announced),
        sformat("the copy that {} starts at {} brings {} more, and nobody waits for those",
                actor_name(), line_name(place_of(code)), bytes)};
    finding.advice = "announce the bytes of all the phase's copies, before the last arrival";
    finding.lesson = lesson_on::tensor_maps;
    return {Trouble::miscount, finding};
}

Surplus describe_late_arrival(const PhasedBarrier& barrier, const sim::Arrival& arrival,
                              std::uintptr_t code) {
    const sim::Tally& last = barrier.previous;
    std::set<std::uint32_t> threads{sim::running->number};
    for (const sim::ThreadEvent& event : last.arrivals) threads.insert(event.thread);
    const bool all_differ = threads.size() > last.arrivals.size();
    Finding finding = error_at(place_of(code), "barrier",
                               all_differ ? "more arrive on this barrier than it counts"
                                          : "a thread arrives on this barrier again before its "
                                            "phase is sure to have ended");
    finding.details = {
        sformat("phase {} of {} ends after {}", barrier.phase - 1, barrier_name(barrier),
                counted(last.due, "arrival")),
        sformat("{} arrives here as well, and nothing decides which phase that counts for",
                actor_name())};
    if (all_differ && arrival.announced > 0 && last.due == 1) {
        finding.advice = "let just one thread announce a stage's bytes, and start its copies";
    } else if (all_differ) {
        finding.advice = barrier.address != 0
                             ? "give mbarrier.init the number of threads that arrive in a phase"
                             : "give it the number of all threads that use it, or give each group "
                               "a barrier of its own";
    }
    finding.lesson = lesson_on::warp_roles;
    return {all_differ ? Trouble::miscount : Trouble::runs_ahead, finding};
}

/// An arrival on another block's mbarrier.
struct BarrierVisit {
    sim::ThreadEvent event;
    const PhasedBarrier* barrier;
    sim::Epoch epoch;
};

struct ArrivalRecord {
    /// The first on each barrier. It matters once a thread waits there.
    std::map<const PhasedBarrier*, Surplus> surpluses;
    std::map<std::pair<std::uint32_t, std::uint32_t>, BarrierVisit>
        last_visits;  // By block and thread.
};

Finding describe_late_visit(const BarrierVisit& visit) {
    Finding finding = error_at(place_of(visit.event.code), "lifetime",
                               "this arrives on an mbarrier of a block that may have ended");
    finding.details = {sformat("{} arrives on {} in {}", thread_name(visit.event.thread),
                               barrier_name(*visit.barrier), block_name(visit.barrier->block)),
                       "that block does not wait for it, and its shared memory goes when it ends"};
    finding.advice = "end the kernel with a barrier for the whole cluster";
    finding.lesson = lesson_on::persistent_blocks;
    return finding;
}

class ArrivalCheck final : public sim::Observer {
    void on_barrier_misuse(const sim::BarrierMisuse& misuse) override {
        suggest(Trouble::misuse, [&] { return describe_misuse(misuse); });
    }

    void on_arrival(const PhasedBarrier& barrier, const sim::Arrival& arrival,
                    std::uintptr_t code) override {
        auto& record = sim::for_residents<ArrivalRecord>();
        if (arrival.count > 0 && barrier.block != sim::running_block()) {
            const sim::ThreadEvent event{sim::running->number, code, sim::order.now};
            record.last_visits[{barrier.block, event.thread}] = {event, &barrier, sim::new_epoch()};
            // Lanes that tell several blocks at once are taken to do so in step.
            return;
        }
        if (record.surpluses.contains(&barrier) || !may_count_earlier(barrier)) return;
        record.surpluses[&barrier] =
            arrival.count > 0
                ? describe_late_arrival(barrier, arrival, code)
                : describe_late_bytes(barrier, arrival.announced + arrival.delivered, code);
    }

    static void suggest_surplus(const PhasedBarrier* barrier) {
        const auto& surpluses = sim::for_residents<ArrivalRecord>().surpluses;
        if (const auto found = surpluses.find(barrier); found != surpluses.end())
            suggest(found->second.first, [&] { return found->second.second; });
    }

    void on_phase_awaited(const PhasedBarrier& barrier, std::uintptr_t /*code*/) override {
        suggest_surplus(&barrier);
    }

    void on_deadlock(const std::vector<sim::StuckThread>& threads) override {
        for (const sim::StuckThread& stuck : threads) suggest_surplus(stuck.wait.barrier);
    }

    void on_block_end(const sim::Launch& launch, std::uint64_t /*block*/) override {
        if (!sim::order.by_vector_clocks || launch.fault != cudaSuccess) return;
        std::map<std::uint32_t, sim::DenseVectorClock> known;
        for (const auto& entry : sim::for_residents<ArrivalRecord>().last_visits) {
            const BarrierVisit& visit = entry.second;
            const auto [block, fresh] = known.try_emplace(visit.barrier->block);
            if (fresh) block->second = sim::vector_clock_of_block(block->first);
            if (!block->second.has(visit.epoch))
                suggest(Trouble::early_end, [&] { return describe_late_visit(visit); });
        }
    }
};

}  // namespace

sim::Observer* arrival_check() {
    return new ArrivalCheck;
}

}  // namespace clinic::checker

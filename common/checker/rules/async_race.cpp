/// @file
/// `race`, `missing-fence` and `lifetime`, where TMA or wgmma is still at work on something.
#include <algorithm>
#include <map>

#include "checker/findings/describe.hpp"
#include "checker/findings/phases.hpp"
#include "checker/rules/rules.hpp"
#include "checker/shadow/async_shadow.hpp"
#include "protocol/lessons.hpp"
#include "simulator/runtime/waiting.hpp"
#include "support/format.hpp"

namespace clinic::checker {
namespace {

using sim::Engine;

bool is_by(const ConflictSide& party, Engine engine) {
    return party.work != nullptr && party.work->engine == engine;
}

std::string line_for(const ConflictSide& party) {
    return line_name(place_of(party.event.code));
}

/// "a wgmma", "a store", "a copy" or "a thread".
const char* noun_for(const ConflictSide& party) {
    if (party.work == nullptr) return "a thread";
    if (is_by(party, Engine::wgmma)) return "a wgmma";
    return is_by(party, Engine::bulk_store) ? "a store" : "a copy";
}

/// "a copy that thread (0,0,0) of block (0,0,0) starts at line 12 writes it".
std::string what_it_does(const ConflictSide& party, const std::string& object) {
    const std::string thread = thread_name(party.event.thread);
    const char* verb = party.writes ? "writes" : "reads";
    if (party.work == nullptr)
        return sformat("{} {} {} at {}", thread, verb, object, line_for(party));
    return sformat("{} starts {} at {}, which {} {}", thread, noun_for(party), line_for(party),
                   verb, object);
}

std::string byte_name(const sim::Access& access) {
    return sformat("byte {} of {}", access.address - access.region->base, name_of(*access.region));
}

Finding conflict_at(const AsyncConflict& conflict, const ConflictSide& culprit,
                    std::string message) {
    const ConflictSide& other = &culprit == &conflict.later ? conflict.earlier : conflict.later;
    Finding finding = error_at(place_of(culprit.event.code), "race", std::move(message));
    finding.details = {what_it_does(culprit, byte_name(conflict.access)),
                       what_it_does(other, "it") + ", and nothing decides which comes first"};
    return finding;
}

std::string parity_advice(const HollowWait& wait) {
    return sformat(
        "the wait at {} passes {}", line_name(wait.place),
        wait.repeats
            ? "twice on the same phase: its parity must flip each time that the stage is used"
            : "at once, before any phase has ended: the first phase has parity 0");
}

Finding describe_early_read(const AsyncConflict& conflict, const ConflictSide& reader,
                            const ConflictSide& writer) {
    Finding finding = conflict_at(conflict, reader,
                                  sformat("{} may read {} before it has been filled",
                                          noun_for(reader), name_of(*conflict.access.region)));
    if (writer.work == nullptr) {
        finding.advice = sformat(
            "after the writes at {}, put fence.proxy.async and then a barrier for all who write",
            line_for(writer));
        finding.lesson =
            is_by(reader, Engine::wgmma) ? lesson_on::wgmma : lesson_on::persistent_blocks;
        return finding;
    }
    const sim::PhasedBarrier& barrier = *writer.work->barrier;
    const auto hollow = hollow_wait_of(reader.event.thread, &barrier);
    finding.advice =
        hollow ? parity_advice(*hollow)
               : sformat("the copy is complete only when phase {} of {} ends: wait for that first",
                         writer.work->done.count - barrier.end_of(0).count, barrier_name(barrier));
    finding.lesson = lesson_on::tensor_maps;
    return finding;
}

/// The writer has heard from the reader's thread, but too soon.
void advise_on_group(Finding& finding, const ConflictSide& reader) {
    const bool is_wgmma = is_by(reader, Engine::wgmma);
    const char* family = is_wgmma ? "wgmma" : "cp.async.bulk";
    finding.advice =
        sim::is_committed(*reader.work)
            ? sformat(
                  "what starts at {} reads on until a {}.wait_group that covers it: wait, "
                  "before the memory is given up or written again",
                  line_for(reader), family)
            : sformat(
                  "what starts at {} is in no group, so no wait covers it: put "
                  "{}.commit_group after it",
                  line_for(reader), family);
    finding.lesson = is_wgmma ? lesson_on::wgmma : lesson_on::persistent_blocks;
}

void advise_on_barrier(Finding& finding, const ConflictSide& writer, const std::string& readers) {
    const auto hollow = hollow_wait_of(writer.event.thread, nullptr);
    finding.advice = hollow && hollow->repeats
                         ? parity_advice(*hollow)
                         : sformat(
                               "nothing makes it wait for {}: put a barrier between them, "
                               "which every reader reaches when it has finished",
                               readers);
    finding.lesson = lesson_on::warp_roles;
}

Finding describe_refill(const AsyncConflict& conflict) {
    const ConflictSide& reader = conflict.earlier;
    Finding finding = conflict_at(conflict, conflict.later,
                                  sformat("{} is filled again while {} may still be reading it",
                                          name_of(*conflict.access.region), noun_for(reader)));
    if (reader.work != nullptr && sim::happens_before(reader.event.thread, reader.event.time)) {
        advise_on_group(finding, reader);
    } else {
        advise_on_barrier(finding, conflict.later, sformat("the reads at {}", line_for(reader)));
    }
    return finding;
}

Finding describe_two_writes(const AsyncConflict& conflict) {
    const ConflictSide& later = conflict.later;
    const ConflictSide& earlier = conflict.earlier;
    const std::string name = name_of(*conflict.access.region);
    if (later.work == nullptr || earlier.work == nullptr) {
        return conflict_at(conflict, later,
                           sformat("a copy and a thread write the same part of {}", name));
    }
    // A thread that has arrived since the first copy has gone on to the next round.
    const sim::PhasedBarrier& barrier = *later.work->barrier;
    if (earlier.work->barrier != &barrier || earlier.work->done.count == later.work->done.count) {
        Finding finding =
            conflict_at(conflict, later, sformat("two copies write the same part of {}", name));
        finding.advice = "give each copy a place of its own";
        finding.lesson = lesson_on::tensor_maps;
        return finding;
    }
    Finding finding = conflict_at(
        conflict, later, sformat("{} is filled again before its last filling has been read", name));
    advise_on_barrier(finding, later, "those who read the stage");
    return finding;
}

/// Whether the reader had arrived for the copy's phase, and so only failed to wait for its end.
bool has_arrived_for(const ConflictSide& reader, const sim::AsyncWork& copy) {
    return copy.barrier != nullptr &&
           std::ranges::any_of(copy.barrier->present.arrivals,
                               [&](const sim::ThreadEvent& arrival) {
                                   return arrival.thread == reader.event.thread &&
                                          arrival.time <= reader.event.time;
                               });
}

Finding describe_conflict(const AsyncConflict& conflict) {
    const ConflictSide& later = conflict.later;
    const ConflictSide& earlier = conflict.earlier;
    if (!later.writes) return describe_early_read(conflict, later, earlier);
    if (earlier.writes) return describe_two_writes(conflict);
    // A read that ran first may still have been meant for this filling.
    if (later.work == nullptr)
        return conflict.was_empty ? describe_early_read(conflict, earlier, later)
                                  : describe_refill(conflict);
    const auto hollow = hollow_wait_of(earlier.event.thread, later.work->barrier);
    return conflict.was_empty || (hollow && hollow->repeats) ||
                   has_arrived_for(earlier, *later.work)
               ? describe_early_read(conflict, earlier, later)
               : describe_refill(conflict);
}

/// What the rule keeps about the resident blocks.
struct AsyncRecord {
    std::map<std::uint32_t, sim::AsyncWork> last_stores;  // By thread.
    /// It is harmless by itself, but explains a deadlock.
    std::optional<Finding> blind_read;
};

Finding describe_unfinished_store(const sim::AsyncWork& store) {
    const ConflictSide party{store.start, &store};
    Finding finding = error_at(place_of(store.start.code), "lifetime",
                               "the block ends while this store may still be reading its shared "
                               "memory");
    finding.details = {
        sformat("{} starts it, and never waits for it", thread_name(store.start.thread)),
        "the next block on the multiprocessor gets that memory"};
    advise_on_group(finding, party);
    return finding;
}

class AsyncRaceCheck final : public sim::Observer {
    void on_async_work(const sim::AsyncWork& work) override {
        begin_async_shadow(work);
        if (work.engine == Engine::bulk_store)
            sim::for_residents<AsyncRecord>().last_stores[work.start.thread] = work;
        if (work.engine != Engine::wgmma || sim::has_fenced_sums()) return;
        suggest(Trouble::conflict, [&] {
            Finding finding = error_at(place_of(work.start.code), "missing-fence",
                                       "this wgmma starts with no wgmma.fence before it");
            finding.details = {sformat("it may not see what {} has put into its sums",
                                       thread_name(work.start.thread))};
            finding.advice = "put wgmma.fence before each run of wgmmas";
            finding.lesson = lesson_on::wgmma;
            return finding;
        });
    }

    void on_early_sums(const sim::EarlySums& use) override {
        suggest(Trouble::conflict, [&] {
            const std::string start = line_name(place_of(use.wgmma));
            Finding finding =
                error_at(place_of(use.code), "race",
                         use.writes ? "this overwrites sums that a wgmma may still be adding to"
                                    : "this uses sums that a wgmma may still be adding to");
            finding.details = {sformat("{} starts it at {}, and it goes on until it is waited for",
                                       actor_name(), start)};
            if (!use.committed) {
                finding.advice = sformat(
                    "it is in no group, so no wait covers it: put wgmma.commit_group after {}",
                    start);
            } else if (use.wait != 0) {
                finding.advice = sformat(
                    "the wait at {} lets the newest group run on: put wgmma.wait_group 0 before "
                    "this line",
                    line_name(place_of(use.wait)));
            } else {
                finding.advice = "put wgmma.wait_group 0 before this line";
            }
            finding.lesson = lesson_on::wgmma;
            return finding;
        });
    }

    void on_deadlock(const std::vector<sim::StuckThread>& /*threads*/) override {
        if (const auto& blind = sim::for_residents<AsyncRecord>().blind_read)
            suggest(Trouble::conflict, [&] { return *blind; });
    }

    void on_block_end(const sim::Launch& launch, std::uint64_t /*block*/) override {
        if (!sim::order.by_vector_clocks) return;
        for (const auto& entry : sim::for_residents<AsyncRecord>().last_stores) {
            const sim::AsyncWork& store = entry.second;
            if (launch.fault == cudaSuccess &&
                !store.is_done_for(sim::vector_clock_of(entry.first)))
                suggest(Trouble::early_end, [&] { return describe_unfinished_store(store); });
        }
    }
};

}  // namespace

void on_async_conflict(const AsyncConflict& conflict) {
    suggest(Trouble::conflict, [&] { return describe_conflict(conflict); });
}

void on_unfenced_write(const sim::Access& access, const AccessRecord& write) {
    suggest(Trouble::conflict, [&] {
        const ConflictSide reader{sim::async_work->start, sim::async_work};
        const ConflictSide writer{{write.thread, write.code(), write.time}, nullptr, true};
        Finding finding = error_at(place_of(access.code), "missing-fence",
                                   sformat("{} may not see what threads have written to {}",
                                           noun_for(reader), name_of(*access.region)));
        finding.details = {what_it_does(writer, byte_name(access)),
                           what_it_does(reader, "it") + " by another path, the async proxy"};
        finding.advice = sformat(
            "each thread must run fence.proxy.async after its writes at {}, and before the barrier "
            "that leads here",
            line_for(writer));
        finding.lesson =
            is_by(reader, Engine::wgmma) ? lesson_on::wgmma : lesson_on::persistent_blocks;
        return finding;
    });
}

void on_blind_read(const sim::Access& access) {
    std::optional<Finding>& blind = sim::for_residents<AsyncRecord>().blind_read;
    if (blind || has_awaited_a_phase(sim::running->number)) return;
    const ConflictSide reader{sim::async_work->start, sim::async_work};
    blind = error_at(place_of(access.code), "race",
                     sformat("{} may read {} before it has been filled", noun_for(reader),
                             name_of(*access.region)));
    blind->details = {what_it_does(reader, byte_name(access)),
                      "nothing has written that yet, and the thread has seen no phase end"};
    const auto hollow = hollow_wait_of(sim::running->number, nullptr);
    blind->advice = hollow ? parity_advice(*hollow)
                           : "wait for the mbarrier that the stage's copies complete on first";
    blind->lesson = lesson_on::tensor_maps;
}

sim::Observer* async_race_check() {
    return new AsyncRaceCheck;
}

}  // namespace clinic::checker

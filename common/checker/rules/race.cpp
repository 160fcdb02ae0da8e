/// @file
/// `race`: two threads use one address, at least one writes, and nothing orders them.
#include <array>
#include <cstring>
#include <optional>
#include <utility>

#include "checker/findings/describe.hpp"
#include "checker/findings/findings.hpp"
#include "checker/findings/phases.hpp"
#include "checker/findings/summary.hpp"
#include "checker/findings/thread_set.hpp"
#include "checker/product/replayed_footprints.hpp"
#include "checker/rules/fragment_overrun.hpp"
#include "checker/rules/missing_sync.hpp"
#include "checker/rules/rules.hpp"
#include "checker/shadow/launch_arrays.hpp"
#include "checker/shadow/shadow_memory.hpp"
#include "checker/shadow/writers.hpp"
#include "protocol/lessons.hpp"
#include "simulator/runtime/async_copies.hpp"
#include "simulator/runtime/replay.hpp"
#include "simulator/runtime/streams.hpp"
#include "support/format.hpp"

namespace clinic::checker {
namespace {

using sim::Touch;

struct Conflict {
    sim::Access access;
    std::uint32_t thread = 0;
    AccessRecord earlier;
    // The thread has passed a barrier, and has not written shared memory since.
    bool reads_last_round = false;
    // One side is an asynchronous copy that its thread waited for only after the last barrier.
    bool waited_late = false;
};

/// The conflicts of one launch in one memory space.
struct Conflicts {
    std::optional<Conflict> harmful;
    std::optional<Conflict> same_value;  // A write that changed nothing.
    ThreadSet threads;
    bool share_a_target = false;  // Two threads write one element.
};

constexpr const char* adding_advice = "several threads add to one element: do that with atomicAdd";

bool is_atomic(Touch touch) {
    return touch == Touch::update || touch == Touch::swap;
}

/// Atomics may meet each other; and a loop around a compare-and-swap starts with a plain read.
bool may_overlap(Touch one, Touch other) {
    if (is_atomic(one) && is_atomic(other)) return true;
    return (one == Touch::read && other == Touch::swap) ||
           (one == Touch::swap && other == Touch::read);
}

std::string shared_advice(const Conflict& conflict, bool share_a_target) {
    const sim::Place earlier = place_of(conflict.earlier.code());
    const sim::Place later = place_of(conflict.access.code);
    const bool reading = conflict.access.touch == Touch::read;
    const std::uint32_t threads = sim::current_launch->block_threads();
    if (conflict.thread / threads != conflict.earlier.thread / threads) {
        return sformat(
            "these threads are in two blocks: between {} and {} they need a barrier for the whole "
            "cluster, and not a relaxed one",
            line_name(earlier), line_name(later));
    }
    if (is_atomic(conflict.access.touch) != is_atomic(conflict.earlier.touch()) &&
        earlier != later) {
        return sformat("an atomic waits for no other thread: put __syncthreads() between {} and {}",
                       line_name(earlier), line_name(later));
    }
    if (!reading && conflict.earlier.touch() != Touch::read)
        return "give each thread an element of its own";
    if (earlier == later) {
        return share_a_target ? adding_advice
                              : "threads do not move in step, not even in one warp: put "
                                "__syncthreads() (within a warp, __syncwarp()) between the steps";
    }
    const std::string write = line_name(reading ? earlier : later);
    const std::string read = line_name(reading ? later : earlier);
    if (reading && conflict.reads_last_round) {
        return sformat(
            "put __syncthreads() after the reads at {}, so that every thread has finished before "
            "{} overwrites them",
            read, write);
    }
    return sformat("put __syncthreads() between the writes at {} and the reads at {}", write, read);
}

/// Whether part of a buffer has never been written.
bool has_gaps(const sim::Launch& launch, const sim::Region& region) {
    if (region.space == sim::Space::shared || region.pitch != 0) return false;
    if (launch.sample.empty()) return sim::holds_unwritten(region);
    // Blocks outside a sample have not written yet, but it is known where they would.
    return launch.all_writers_known && static_cast<std::size_t>(written_bytes()) < region.bytes;
}

Finding describe_race(sim::Launch& launch, const std::optional<ProductSpec>& spec,
                      const Conflict& conflict, const Conflicts& all) {
    const sim::Access& access = conflict.access;
    const bool shared = access.region->space == sim::Space::shared;
    const bool both_write = access.touch != Touch::read && conflict.earlier.touch() != Touch::read;
    const sim::Place here = place_of(access.code);
    const sim::Place there = place_of(conflict.earlier.code());
    const bool both_store = both_write && access.code == conflict.earlier.code();
    const std::string name = name_of(*access.region);

    Finding finding =
        error_at(here, "race",
                 both_write ? sformat("several threads write the same element of {}", name)
                            : sformat("one thread reads {} while another writes it", name));
    finding.details = {
        sformat("{} {} element {} here", thread_name(conflict.thread), past_tense(access.touch),
                element_name(access)),
        sformat("{} {} it at {}, and nothing decides which comes first",
                thread_name(conflict.earlier.thread), past_tense(conflict.earlier.touch()),
                here == there ? "the same line" : line_name(there)),
        all.threads.describe(launch)};
    if (conflict.waited_late && !both_write) {
        finding.advice = sformat(
            "the copy from {} is waited for too late: each thread must wait for its own copies "
            "before the barrier, and only after that barrier may the others read them",
            line_name(access.touch == Touch::land ? here : there));
        finding.lesson = lesson_on::async_copies;
    } else if (const auto cause =
                   both_store ? explain_fragment_race(launch, spec, access) : std::nullopt) {
        explain(finding, cause);
    } else if (shared && !both_write && launch_has_phases()) {
        finding.advice =
            "a barrier orders only those who use it: the first of these threads must arrive after "
            "its access, and the other must wait for that phase before its own";
        finding.lesson = lesson_on::warp_roles;
    } else if (shared) {
        finding.advice = shared_advice(conflict, all.share_a_target);
        finding.lesson = lesson_on::barriers;
    } else if (!all.share_a_target) {
        finding.advice = "write the result to a buffer that no other thread reads";
    } else if (const auto found = explain_shared_cells(launch, spec, *access.region)) {
        explain(finding, found);
    } else {
        finding.advice = both_write ? "give each element to one thread" : adding_advice;
    }
    return finding;
}

class RaceCheck final : public sim::Observer {
public:
    RaceCheck(const std::optional<ProductSpec>& spec, bool own_inputs, StreamOrder& streams)
        : spec_(spec), own_inputs_(own_inputs), streams_(streams) {}

    void consider(const sim::Access& access, const AccessRecord& earlier) {
        if (earlier.time < sim::order.acquired && earlier.time >= sim::order.operation) return;
        const bool shared = access.region->space == sim::Space::shared;
        if (may_overlap(access.is_volatile() && !shared ? Touch::swap : access.touch,
                        earlier.touch()))
            return;
        if (earlier.time < sim::order.operation) {
            const sim::Operation* other = sim::concurrent_operation_at(earlier.time);
            if (other != nullptr)
                streams_.report_unordered(*access.region, *other, sim::current_launch->site);
            return;
        }

        const sim::Time last_write = shadow_memory.last_shared_write[sim::running->seat];
        const bool lands = access.touch == Touch::land || earlier.touch() == Touch::land;
        const Conflict conflict{
            access, sim::running->number, earlier,
            sim::order.barrier > sim::order.block && last_write < sim::order.barrier,
            lands && sim::copy_landed_across_barrier()};
        Conflicts& found = conflicts_[shared ? 1 : 0];
        found.threads.add_running();
        found.share_a_target |= access.touch != Touch::read && earlier.touch() != Touch::read;
        if (found.harmful) return;
        if (access.touch != Touch::write || access.bytes > old_bytes_.size()) {
            found.harmful = conflict;
            catch_for_debugger();
        } else if (!shadow_memory.write_in_doubt) {
            in_doubt_ = conflict;
            std::memcpy(old_bytes_.data(), sim::at(access.address), access.bytes);
            shadow_memory.write_in_doubt = true;
        }
    }

    void settle() {
        if (!std::exchange(shadow_memory.write_in_doubt, false)) return;
        const sim::Access& access = in_doubt_.access;
        Conflicts& found = conflicts_[access.region->space == sim::Space::shared ? 1 : 0];
        const bool changed =
            std::memcmp(old_bytes_.data(), sim::at(access.address), access.bytes) != 0;
        std::optional<Conflict>& kept = changed ? found.harmful : found.same_value;
        if (!kept) kept = in_doubt_;
    }

    void on_launch_begin(const sim::Launch& /*launch*/) override { conflicts_ = {}; }

    void on_shared_move(const sim::Region& /*from*/, const sim::Region& /*to*/) override {
        settle();
    }

    void on_block_end(const sim::Launch& /*launch*/, std::uint64_t /*block*/) override {
        settle();
        if (conflicts_[0].harmful || conflicts_[1].harmful) expect_error();
    }

    void on_launch_end(sim::Launch& launch) override {
        // Threads that stray, or miss a barrier, race as well. That is no second cause.
        if (launch_broke_a_rule()) return;
        for (const std::size_t space : {1, 0}) {
            const Conflicts& found = conflicts_[space];
            if (found.harmful) {
                report(describe_race(launch, spec_, *found.harmful, found));
            } else if (found.same_value && launch.finished && launch_is_new()) {
                judge_same_value(launch, space);
            }
        }
    }

private:
    /// Threads that write equal values do no harm, unless only the inputs made them equal.
    void judge_same_value(sim::Launch& launch, std::size_t space) {
        const Conflict conflict = *conflicts_[space].same_value;
        const auto answer = sim::experiment(launch, [&] {
            std::uint64_t seed = 0;
            // Sums that overflow a half are all equal.
            for (const Numbers& input : inputs_of(launch))
                input.randomize(++seed, 63, is_short_float(input.type) ? 1.0 / 64 : 1);
            std::vector<std::uint64_t> blocks{conflict.earlier.thread / launch.cluster_threads()};
            if (conflict.thread / launch.cluster_threads() != blocks[0])
                blocks.push_back(conflict.thread / launch.cluster_threads());
            const bool ran = sim::rerun(launch, blocks,
                                        [](const sim::Access& access) { shadow_access(access); });
            settle();
            return std::string(ran && conflicts_[space].harmful ? "harmful" : "");
        });

        Finding finding = describe_race(launch, spec_, conflict, conflicts_[space]);
        if (answer == "harmful") {
            if (own_inputs_)
                finding.details.emplace_back(
                    "your inputs hide it: they make the values equal, and random ones do not");
        } else if (has_gaps(launch, *conflict.access.region)) {
            finding.details.emplace_back(sformat("other elements of {} are never written",
                                                 name_of(*conflict.access.region)));
        } else {
            finding.severity = Severity::warning;
            finding.details.emplace_back(
                "the values are equal, so the result is the same, but the work is done twice");
        }
        report(finding);
    }

    const std::optional<ProductSpec>& spec_;
    bool own_inputs_;
    StreamOrder& streams_;
    std::array<Conflicts, 2> conflicts_;  // Global, then shared.
    Conflict in_doubt_;
    std::array<char, 16> old_bytes_{};
};

RaceCheck* race_rule = nullptr;  // For shadow memory, whose watchers carry no context.

}  // namespace

void on_possible_race(const sim::Access& access, const AccessRecord& earlier) {
    race_rule->consider(access, earlier);
}

void settle_write() {
    race_rule->settle();
}

sim::Observer* race_check(const std::optional<ProductSpec>& spec, bool own_inputs,
                          StreamOrder& streams) {
    return race_rule = new RaceCheck(spec, own_inputs, streams);
}

}  // namespace clinic::checker

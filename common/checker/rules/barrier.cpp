/// @file
/// `barrier`: a barrier that part of a block skips. It does not wait for threads that have ended,
/// so leaving early is a fault only if the others miss those threads' work.
#include <algorithm>
#include <map>
#include <optional>
#include <utility>

#include "checker/findings/describe.hpp"
#include "checker/findings/early_exit.hpp"
#include "checker/findings/findings.hpp"
#include "checker/findings/source_code.hpp"
#include "checker/findings/summary.hpp"
#include "checker/rules/rules.hpp"
#include "checker/shadow/shadow_memory.hpp"
#include "protocol/lessons.hpp"
#include "simulator/source/grammar.hpp"
#include "support/format.hpp"
#include "support/pattern.hpp"

namespace clinic::checker {
namespace {

/// Whether a thread that ended without this barrier must have gone round it and on with the kernel:
/// there is no `return` on the way, and more code follows the branch or loop that holds it.
bool is_bypassed(const sim::Place& barrier) {
    // In a device function the callers are unknown.
    const sim::Tokens body = kernel_around(barrier);
    const sim::Tokens line = sim::tokens_within(body, barrier.text());
    if (line.empty()) return false;
    const auto syncs = [](const sim::Token& token) { return matches_any(token.text, "*sync*"); };
    const std::size_t call = &*std::find_if(line.begin(), line.end() - 1, syncs) - body.data();

    std::size_t start = 0;
    while (sim::end_of_statement(body, start) <= call) start = sim::end_of_statement(body, start);
    const std::size_t end = sim::end_of_statement(body, start);
    const bool under_condition = sim::mentions(body.first(call).subspan(start), {"("});
    return under_condition && end < body.size() && !sim::mentions(body.first(end + 1), {"return"});
}

/// Whether a line replaces an element, and does not add to it.
bool is_plain_store(std::string_view line) {
    return std::ranges::none_of(std::array{"+=", "-=", "*=", "/="}, [&](const char* update) {
        return line.find(update) != std::string_view::npos;
    });
}

/// An element of a tile that was not refilled with the others.
struct StaleElement {
    const sim::Region* region = nullptr;
    AccessRecord write;
    AccessRecord read;
};

/// In the block that has just run, finds an element that was read after the store that had filled
/// it was made again, by other threads only, at `since` or later.
std::optional<StaleElement> find_stale(const sim::Region& region, sim::Time since) {
    if (region.id >= shadow_memory.shadows.size()) return std::nullopt;
    const Shadow& shadow = shadow_memory.shadows[region.id];
    const std::size_t cells = region.bytes >> shadow.cell_bits;
    const AccessRecord* writes = shadow.writes.as<AccessRecord>();
    std::map<std::uintptr_t, sim::Time> last_refill;  // By instruction.
    for (std::size_t cell = 0; cell < cells; ++cell) {
        if (writes[cell].time < since || writes[cell].touch() != sim::Touch::write) continue;
        sim::Time& last = last_refill[writes[cell].code()];
        last = std::max(last, writes[cell].time);
    }
    for (std::size_t cell = 0; cell < cells; ++cell) {
        const AccessRecord& write = writes[cell];
        if (write.time < sim::order.block || write.time >= since) continue;
        const AccessRecord& read = shadow.reads.as<AccessRecord>()[2 * cell];
        const auto refill = last_refill.find(write.code());
        if (refill != last_refill.end() && read.time > refill->second &&
            is_plain_store(place_of(write.code()).text()))
            return StaleElement{&region, write, read};
    }
    return std::nullopt;
}

Finding describe_split(const sim::SplitBarrier& barrier) {
    const char* group = barrier.warp ? "warp" : "block";
    Finding finding = error_at(place_of(barrier.code), "barrier",
                               sformat("only part of a {} reaches this {}", group,
                                       barrier.warp ? "warp operation" : "barrier"));
    const std::string instead =
        barrier.absent_code == 0
            ? "goes round it, and on with the kernel"
            : sformat("waits at {} instead", line_name(place_of(barrier.absent_code)));
    const std::uint32_t size = barrier.warp ? 32 : sim::current_launch->block_threads();
    finding.details = {sformat("{} of the {}'s {} threads wait here", barrier.present, group, size),
                       sformat("{} {}", thread_name(barrier.absent), instead)};
    finding.advice =
        barrier.warp
            ? "every lane in the mask must make the call: move it out of the branch"
            : "every thread that is still running must reach it: move it out of the branch";
    finding.lesson = lesson_on::barriers;
    return finding;
}

class BarrierCheck final : public sim::Observer {
    void on_split_barrier(const sim::SplitBarrier& barrier) override {
        // Once some threads are out of step, every later barrier is split too.
        if (launch_broke_a_rule()) return;
        if (barrier.by_whole_warps) {
            if (!parted_) parted_ = barrier;
            return;
        }
        if (parted_) return report(describe_split(*parted_));
        if (barrier.absent_code == 0 && !barrier.warp) {
            const auto [known, fresh] = bypassed_.try_emplace(barrier.code);
            if (fresh) known->second = is_bypassed(place_of(barrier.code));
            if (!known->second) {
                if (thinned_since_ == 0) thinned_since_ = sim::order.barrier;
                if (!first_missed_) first_missed_ = barrier;
                return;
            }
        }
        report(describe_split(barrier));
    }

    void on_launch_begin(const sim::Launch& /*launch*/) override { parted_.reset(); }

    /// A GPU counts the warps that wait, wherever they do. So branches that whole warps take work,
    /// if each has as many barriers as the other.
    void warn_of_parted_warps() {
        const std::optional<sim::SplitBarrier> barrier = std::exchange(parted_, std::nullopt);
        if (!barrier || launch_broke_a_rule()) return;
        Finding finding = describe_split(*barrier);
        finding.severity = Severity::warning;
        finding.details.emplace_back(
            "every warp passes as many barriers as the others, which works on an H100, but CUDA "
            "does not promise it");
        report(finding);
    }

    void on_block_end(const sim::Launch& launch, std::uint64_t /*block*/) override {
        warn_of_parted_warps();
        const std::optional<sim::SplitBarrier> barrier = std::exchange(first_missed_, std::nullopt);
        const sim::Time since = std::exchange(thinned_since_, 0);
        for (const sim::Use& use : launch.uses) {
            if (!barrier || launch_broke_a_rule()) return;
            if (use.region->space != sim::Space::shared) continue;
            if (const auto stale = find_stale(*use.region, since)) report_stale(*barrier, *stale);
        }
    }

    static void report_stale(const sim::SplitBarrier& barrier, const StaleElement& stale) {
        Finding finding =
            error_at(place_of(barrier.code), "barrier",
                     sformat("threads end before this barrier, and leave old values in {}",
                             name_of(*stale.region)));
        finding.details = {
            sformat("{} fills an element at {} in an earlier round, and not in the last",
                    thread_name(stale.write.thread), line_name(place_of(stale.write.code()))),
            sformat("{} still reads it at {}", thread_name(stale.read.thread),
                    line_name(place_of(stale.read.code())))};
        explain(finding, explain_early_exit(barrier));
        report(finding);
    }

    std::map<std::uintptr_t, bool> bypassed_;  // By barrier.
    std::optional<sim::SplitBarrier> parted_;  // The first in this block that whole warps missed.
    std::optional<sim::SplitBarrier> first_missed_;  // In this block, by threads that had ended.
    sim::Time thinned_since_ = 0;                    // The last barrier before that one.
};

}  // namespace

sim::Observer* barrier_check() {
    return new BarrierCheck;
}

}  // namespace clinic::checker

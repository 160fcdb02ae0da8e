/// @file
/// `barrier`: a barrier that only part of a block reaches.
#include <utility>

#include "checker/findings/describe.hpp"
#include "checker/findings/findings.hpp"
#include "checker/findings/summary.hpp"
#include "checker/rules/rules.hpp"
#include "support/format.hpp"

namespace clinic::checker {
namespace {

class BarrierCheck final : public sim::Observer {
    void on_split_barrier(const sim::SplitBarrier& barrier) override {
        // Once some threads are out of step, every later barrier is split too.
        if (std::exchange(reported_, true) || launch_broke_a_rule()) return;
        const char* group = barrier.warp ? "warp" : "block";
        Finding finding = error_at(place_of(barrier.code), "barrier",
                                   sformat("only part of a {} reaches this {}", group,
                                           barrier.warp ? "warp operation" : "barrier"));
        const std::string instead =
            barrier.absent_code == 0
                ? "ended without coming here"
                : sformat("waits at {} instead", line_name(place_of(barrier.absent_code)));
        const std::uint32_t size = barrier.warp ? 32 : sim::current_launch->block_threads();
        finding.details = {
            sformat("{} of the {}'s {} threads wait here", barrier.present, group, size),
            sformat("{} {}", thread_name(barrier.absent), instead)};
        finding.advice = barrier.warp
                             ? "every lane in the mask must make the call: move it out of the "
                               "branch, or narrow the mask"
                             : "every thread must reach it: move it out of the branch, and guard "
                               "the loads and the store instead of returning early";
        finding.lesson = "07_barriers";
        report(finding);
    }

    void on_launch_begin(const sim::Launch& /*launch*/) override { reported_ = false; }

    bool reported_ = false;
};

}  // namespace

sim::Observer* barrier_check() {
    return new BarrierCheck;
}

}  // namespace clinic::checker

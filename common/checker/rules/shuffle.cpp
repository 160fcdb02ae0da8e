/// @file
/// `barrier`, as a warning: a result depends on a shuffle from a lane that took no part in it.
#include <optional>
#include <utility>

#include "checker/findings/describe.hpp"
#include "checker/findings/findings.hpp"
#include "checker/findings/summary.hpp"
#include "checker/rules/rules.hpp"
#include "checker/shadow/launch_arrays.hpp"
#include "simulator/runtime/block.hpp"
#include "simulator/runtime/replay.hpp"
#include "support/format.hpp"

namespace clinic::checker {
namespace {

struct AbsentLane {
    std::uintptr_t code = 0;
    std::uint32_t reader = 0;
    int lane = 0;
};

/// What a block leaves in global memory if absent lanes give these bits.
std::optional<std::string> output_if_absent_give(sim::Launch& launch, std::uint64_t block,
                                                 std::uint64_t bits) {
    return sim::experiment(launch, [&] {
        sim::absent_lane_bits = bits;
        return output_of_rerun(launch, {&block, 1});
    });
}

class ShuffleCheck final : public sim::Observer {
    void on_absent_lane(std::uintptr_t code, int lane) override {
        if (!first_) first_ = {code, sim::running->number, lane};
    }

    /// The upper lanes of a reduction read absent ones as a matter of course, and their sums are
    /// dropped. So it counts only if other bits give another output.
    void on_launch_end(sim::Launch& launch) override {
        const std::optional<AbsentLane> absent = std::exchange(first_, std::nullopt);
        if (!absent || !launch.finished || !launch_is_new() || launch_broke_a_rule()) return;
        constexpr std::uint64_t garbage =
            std::uint64_t{sim::unwritten_word} << 32 | sim::unwritten_word;
        const std::uint64_t block = absent->reader / launch.cluster_threads();
        if (output_if_absent_give(launch, block, 0) ==
            output_if_absent_give(launch, block, garbage))
            return;
        Finding finding = finding_at(place_of(absent->code), Severity::warning, "barrier",
                                     "this shuffle reads a lane that takes no part in it");
        finding.details = {
            sformat("{} reads lane {}, which does not make this call", thread_name(absent->reader),
                    absent->lane),
            "CUDA leaves that value undefined, and the result depends on it; here it is 0"};
        finding.advice = "keep all 32 lanes in the shuffle, and give those with no data a 0";
        report(finding);
    }

    std::optional<AbsentLane> first_;
};

}  // namespace

sim::Observer* shuffle_check() {
    return new ShuffleCheck;
}

}  // namespace clinic::checker

/// @file
/// `barrier`: the lanes of a warp disagree in a call that they must make together. Some do not make
/// it, or they give it different matrices.
#include <bit>

#include "checker/findings/describe.hpp"
#include "checker/findings/findings.hpp"
#include "checker/findings/fragment_moves.hpp"
#include "checker/findings/summary.hpp"
#include "checker/rules/rules.hpp"
#include "protocol/lessons.hpp"
#include "simulator/runtime/block.hpp"
#include "support/format.hpp"

namespace clinic::checker {
namespace {

/// Why a condition or an index that depends on these two lanes differs between them.
Explanation explain_difference(std::uint32_t other, const char* what) {
    const sim::Launch& launch = *sim::current_launch;
    const Xyz mine = launch.thread_id(sim::running->number).thread;
    const Xyz theirs = launch.thread_id(other).thread;
    if (mine.y != theirs.y || mine.z != theirs.z) {
        return {
            sformat("they are in one warp, since the block is {} threads wide",
                    launch.configuration.block.x),
            sformat("{} must be the same for a whole warp: make blockDim.x a multiple of 32", what),
            lesson_on::wmma_fragments};
    }
    const dim3 block = launch.configuration.block;
    return {"",
            sformat("{} must be the same for a whole warp: let it depend on the warp's number, "
                    "{}, and not on the thread's",
                    what,
                    block.x == sim::card::warp_lanes && block.y > 1 ? "threadIdx.y"
                                                                    : "threadIdx.x / 32"),
            lesson_on::wmma_fragments};
}

/// "element 16 of d_a".
std::string target_of(std::uintptr_t address, ElementType type) {
    sim::Region* region = sim::region_near(address);
    if (region == nullptr) return "a pointer to no array";
    return sformat("element {} of {}", element_name({address, element_size(type), region}),
                   name_of(*region));
}

class SplitCollectiveCheck final : public sim::Observer {
    void on_split_collective(const sim::SplitCollective& split) override {
        if (launch_broke_a_rule()) return;
        const int present = std::popcount(split.present);
        Finding finding =
            error_at(sim::Site::here().place(), "barrier",
                     sformat("all 32 threads of a warp must call {} together, but only {} {}",
                             split.name, present, present == 1 ? "does" : "do"));
        finding.details = {
            "each holds a part of the matrices: without it, a GPU computes garbage or hangs"};
        if (static_cast<std::uint32_t>(present) == split.lanes) {
            const std::uint32_t threads = sim::current_launch->block_threads();
            explain(finding,
                    {{sformat("the launch at {} gives a block {}, which leaves this warp {}",
                              line_name(sim::current_launch->site.place()),
                              counted(threads, "thread"), split.lanes),
                      "give each block a multiple of 32 threads", lesson_on::wmma_fragments}});
        } else {
            const std::uint32_t absent =
                sim::running->number - sim::lane() + std::countr_one(split.present);
            finding.details.push_back(sformat(
                "{} makes the call, and {} {}", actor_name(), thread_name(absent),
                split.absent_code == 0
                    ? "ends without it"
                    : sformat("waits at {} instead", line_name(place_of(split.absent_code)))));
            explain(finding, explain_difference(absent, "the guard"));
        }
        report(finding);
    }

    void on_fragment_move(const sim::FragmentMove& move) override {
        if (!move.dissent || move.is_local || launch_broke_a_rule()) return;
        const sim::Placement& mine = move.placement;
        const sim::Placement& theirs = move.dissent->placement;
        const char* argument = "layout";
        std::string my_value = sformat("one by {}s", line_of(move));
        std::string their_value = "the other";
        if (mine.address != theirs.address) {
            argument = "pointer";
            my_value = target_of(mine.address, move.type);
            their_value = target_of(theirs.address, move.type);
        } else if (mine.leading_dimension != theirs.leading_dimension) {
            argument = "leading dimension";
            my_value = std::to_string(mine.leading_dimension);
            their_value = std::to_string(theirs.leading_dimension);
        }
        Finding finding = error_at(
            sim::Site::here().place(), "barrier",
            sformat("the threads of one warp give {} different {}s", move.name(), argument));
        finding.details = {sformat("{} passes {}", actor_name(), my_value),
                           sformat("{} passes {}", thread_name(move.dissent->thread), their_value)};
        explain(finding,
                explain_difference(move.dissent->thread, sformat("the {}", argument).c_str()));
        report(finding);
    }
};

}  // namespace

sim::Observer* split_collective_check() {
    return new SplitCollectiveCheck;
}

}  // namespace clinic::checker

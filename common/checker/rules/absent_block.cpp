/// @file
/// A thread uses the shared memory of a block that has ended (`lifetime`), or that its cluster does
/// not have (`out-of-bounds`).
#include "checker/findings/describe.hpp"
#include "checker/findings/findings.hpp"
#include "checker/rules/rules.hpp"
#include "protocol/lessons.hpp"
#include "simulator/runtime/cluster.hpp"
#include "support/format.hpp"

namespace clinic::checker {
namespace {

Finding describe_missing_rank(const sim::AbsentBlock& access) {
    const std::uint32_t blocks = sim::current_launch->cluster_blocks();
    Finding finding = error_at(place_of(access.code), "out-of-bounds",
                               "this uses the shared memory of a block that is not in the cluster");
    finding.details = {sformat("{} asks for rank {}, and the cluster has {}",
                               thread_name(access.thread), static_cast<int>(access.rank),
                               counted(blocks, "block"))};
    finding.advice = sim::current_launch->has_clusters
                         ? sformat("ranks count within a cluster, from 0 to {}", blocks - 1)
                         : "the launch has no clusters: give the kernel __cluster_dims__";
    return finding;
}

Finding describe_ended_block(const sim::AbsentBlock& access) {
    const sim::Launch& launch = *sim::current_launch;
    const Xyz block = launch.block_id(access.thread / launch.cluster_threads(), access.rank);
    Finding finding =
        error_at(place_of(access.code), "lifetime",
                 sformat("this uses {} in a block that may have ended", name_of(*access.array)));
    finding.details = {sformat("{} uses that of block ({},{},{}), which does not wait for it",
                               thread_name(access.thread), block.x, block.y, block.z),
                       "shared memory goes when its block does"};
    finding.advice = "end the kernel with a barrier for the whole cluster";
    return finding;
}

class AbsentBlockCheck final : public sim::Observer {
    void on_absent_block(const sim::AbsentBlock& access) override {
        Finding finding =
            access.array == nullptr ? describe_missing_rank(access) : describe_ended_block(access);
        finding.lesson = lesson_on::persistent_blocks;
        report(finding);
    }
};

}  // namespace

sim::Observer* absent_block_check() {
    return new AbsentBlockCheck;
}

}  // namespace clinic::checker

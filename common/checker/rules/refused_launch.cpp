/// @file
/// `launch`: a launch that the device refuses.
#include <bit>

#include "checker/findings/findings.hpp"
#include "checker/rules/rules.hpp"
#include "protocol/lessons.hpp"
#include "simulator/runtime/card.hpp"
#include "simulator/runtime/symbols.hpp"
#include "support/format.hpp"

namespace clinic::checker {
namespace {

/// Whether the grid would make a good block. Tiles in shared memory may need the block as it is.
bool looks_swapped(const sim::Launch& launch) {
    const dim3& block = launch.configuration.block;
    return launch.blocks() % sim::card::warp_lanes == 0 &&
           launch.blocks() <= sim::card::threads_per_block && launch.configuration.grid.z == 1 &&
           (!std::has_single_bit(std::uint64_t{block.x} * block.y) ||
            sim::static_shared_bytes(launch.kernel.function) == 0);
}

std::optional<Explanation> explain_refusal(const sim::Launch& launch, sim::Limit limit) {
    constexpr const char* lesson = lesson_on::launch_config;
    switch (limit) {
        case sim::Limit::no_blocks:
            return Explanation{
                "", "integer division rounds down: round the grid up, with (n + block - 1) / block",
                lesson};
        case sim::Limit::no_threads:
            return Explanation{"", "give the block a fixed size, such as 16×16", lesson};
        case sim::Limit::threads:
            if (looks_swapped(launch)) {
                return Explanation{
                    "the other way round, those would make the same threads and be within the "
                    "limit",
                    "the grid comes first and the block second: <<<grid, block>>>", lesson};
            }
            return Explanation{
                "", "use a fixed block such as 16×16, and cover the matrix with a grid of them",
                lesson};
        case sim::Limit::launch_bounds:
            return Explanation{"", "launch no more threads in a block than __launch_bounds__ says",
                               ""};
        case sim::Limit::block_depth:
            return Explanation{"", "put the block's long side in x, which may have all its threads",
                               lesson};
        case sim::Limit::grid:
            if (launch.configuration.grid.x > sim::card::grid_width)
                return Explanation{"", "as an int, that size is negative", ""};
            return Explanation{"",
                               sformat("put the grid's long side in x, which may have {} blocks",
                                       sim::card::grid_width),
                               lesson};
        case sim::Limit::static_shared:
            return Explanation{"",
                               "use smaller tiles: they need not be square, so a step may take "
                               "fewer terms. Only an extern __shared__ array can be larger",
                               ""};
        case sim::Limit::dynamic_shared:
            return Explanation{
                "",
                launch.configuration.shared_bytes > sim::card::shared_per_block_at_most
                    ? "use smaller tiles"
                    : "raise the kernel's limit with cudaFuncSetAttribute first",
                ""};
        case sim::Limit::registers:
            return Explanation{"", "use a block with fewer threads", lesson};
        case sim::Limit::cluster_size:
            return Explanation{
                "", "give a cluster from 1 to 8 blocks; a side that is not used is 1", ""};
        case sim::Limit::cluster_grid:
            return Explanation{
                "", "the grid counts blocks, not clusters: round it up to whole clusters", ""};
        case sim::Limit::cluster_declared:
            return Explanation{
                "", "give the cluster's size in one place: the kernel, or the launch", ""};
        case sim::Limit::stream:
            break;
    }
    return std::nullopt;
}

class RefusedLaunchCheck final : public sim::Observer {
    void on_refused_launch(const sim::Launch& launch, const sim::Objection& objection) override {
        const sim::Configuration& configuration = launch.configuration;
        Finding finding =
            error_at(launch.site.place(), "launch",
                     sformat("{} never ran: {}", configuration.kernel, objection.reason));
        finding.details = {geometry_of(configuration)};
        explain(finding, explain_refusal(launch, objection.limit));
        finding.details.emplace_back(
            "only cudaGetLastError() tells of this: cudaDeviceSynchronize() returns success");
        report(finding);
    }
};

}  // namespace

sim::Observer* refused_launch_check() {
    return new RefusedLaunchCheck;
}

}  // namespace clinic::checker

#include "checker/findings/thread_set.hpp"

#include <algorithm>

#include "simulator/runtime/block.hpp"
#include "support/format.hpp"

namespace clinic::checker {

void ThreadSet::add_running() {
    const std::uint32_t number = sim::running->number;
    if (number >= members_.size()) members_.resize(2 * std::size_t{number} + 1);
    count_ += members_[number] ? 0 : 1;
    members_[number] = true;
}

std::optional<ThreadSet::Edge> ThreadSet::edge(const sim::Launch& launch) const {
    if (!launch.finished) return {};
    const dim3& grid = launch.configuration.grid;
    const dim3& block = launch.configuration.block;
    const auto for_each_thread = [&](bool member, const auto& visit) {
        for (std::uint64_t nth = 0; nth < launch.clusters_checked(); ++nth) {
            const std::uint64_t first =
                (launch.sample.empty() ? nth : launch.sample[nth]) * launch.cluster_threads();
            for (std::uint64_t number = first; number < first + launch.cluster_threads();
                 ++number) {
                if ((number < members_.size() && members_[number]) != member) continue;
                const ThreadId id = launch.thread_id(number);
                visit(std::uint64_t{id.block.x} * block.x + id.thread.x,
                      std::uint64_t{id.block.y} * block.y + id.thread.y);
            }
        }
    };

    // The smallest rectangle that holds all the others must hold nobody else.
    std::uint64_t width = 0;
    std::uint64_t height = 0;
    for_each_thread(false, [&](std::uint64_t x, std::uint64_t y) {
        width = std::max(width, x + 1);
        height = std::max(height, y + 1);
    });
    bool inside = false;
    for_each_thread(true,
                    [&](std::uint64_t x, std::uint64_t y) { inside |= x < width && y < height; });
    if (width == 0 || inside) return {};

    const auto beyond = [](char axis, std::uint64_t limit, unsigned blocks, unsigned size) {
        if (limit == std::uint64_t{blocks} * size) return std::string();
        if (blocks == 1) return sformat("threadIdx.{} >= {}", axis, limit);
        return sformat("blockIdx.{0} * blockDim.{0} + threadIdx.{0} >= {1}", axis, limit);
    };
    const std::string in_x = beyond('x', width, grid.x, block.x);
    const std::string in_y = beyond('y', height, grid.y, block.y);
    if (in_x.empty() && in_y.empty()) return {};
    const auto is_passed = [&](const std::string& text, std::uint64_t limit) {
        return text.empty() ||
               std::ranges::count(launch.integers, static_cast<std::int64_t>(limit)) > 0;
    };
    return Edge{in_x.empty() || in_y.empty() ? in_x + in_y : in_x + " or " + in_y,
                is_passed(in_x, width) && is_passed(in_y, height)};
}

std::string ThreadSet::describe(const sim::Launch& launch) const {
    if (!launch.finished) return "the launch ended early, so more threads may do this";
    const std::uint64_t threads = launch.clusters_checked() * launch.cluster_threads();
    if (!launch.sample.empty()) {
        return sformat("in the {} checked, {} of {} threads do this",
                       counted(static_cast<std::int64_t>(launch.blocks_checked()), "block"), count_,
                       threads);
    }
    if (count_ == threads && threads > 1) return sformat("all {} threads do this", threads);
    return sformat("{} of {} {} this", count_,
                   counted(static_cast<std::int64_t>(threads), "thread"),
                   count_ == 1 ? "does" : "do");
}

}  // namespace clinic::checker

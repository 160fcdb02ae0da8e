#include "checker/sampling/plan.hpp"

#include "checker/shadow/numbers.hpp"

namespace clinic::checker {

std::vector<std::uint64_t> plan_blocks(const sim::Launch& launch) {
    constexpr std::int64_t scattered = 8;
    const std::uint64_t width = launch.cluster_grid().x;
    const std::uint64_t height = launch.cluster_grid().y;
    const std::uint64_t blocks = launch.clusters();
    // Off the diagonal, where a swapped row and column shows.
    const std::uint64_t inside = height * 5 / 8 * width + width * 3 / 8;
    std::vector<std::uint64_t> plan{blocks - 1,           inside,     width - 1,
                                    (height - 1) * width, 1 % blocks, width % blocks};
    for (std::int64_t i = 0; i < scattered; ++i)
        plan.push_back(static_cast<std::uint64_t>(random_number(1, i, blocks)) - 1);
    return plan;
}

}  // namespace clinic::checker

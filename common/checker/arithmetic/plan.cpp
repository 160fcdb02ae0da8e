#include "checker/arithmetic/plan.hpp"

#include <algorithm>

#include "checker/arithmetic/numbers.hpp"

namespace clinic::checker {

std::vector<std::uint64_t> plan_blocks(const dim3& grid) {
    constexpr std::int64_t scattered = 8;
    const std::uint64_t width = grid.x;
    const std::uint64_t height = grid.y;
    const std::uint64_t blocks = width * height * grid.z;
    // Off the diagonal, where a swapped row and column shows.
    const std::uint64_t inside = height * 5 / 8 * width + width * 3 / 8;
    std::vector<std::uint64_t> plan{blocks - 1,           inside,     width - 1,
                                    (height - 1) * width, 1 % blocks, width % blocks};
    for (std::int64_t i = 0; i < scattered; ++i)
        plan.push_back(static_cast<std::uint64_t>(random_number(1, i, blocks)) - 1);
    return plan;
}

std::vector<std::uint32_t> witnesses_of(std::uint64_t block, std::uint32_t threads,
                                        std::uint32_t width) {
    const double any = random_number(2, static_cast<std::int64_t>(block), threads) - 1;
    std::vector<std::uint32_t> ranks{0, width - 1, threads - width, threads - 1,
                                     static_cast<std::uint32_t>(any)};
    std::ranges::sort(ranks);
    ranks.erase(std::unique(ranks.begin(), ranks.end()), ranks.end());
    return ranks;
}

}  // namespace clinic::checker

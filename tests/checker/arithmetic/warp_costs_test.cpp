#include <gtest/gtest.h>

#include <numeric>
#include <utility>

#include "checker/arithmetic/warp_costs.hpp"

namespace clinic::checker {
namespace {

/// Each `sharing` lanes use one address, and the next ones the address `step` bytes further on.
WarpRequest stepping(std::size_t step, std::size_t sharing = 1, std::size_t offset = 0) {
    WarpRequest request;
    for (std::size_t lane = 0; lane < request.size(); ++lane)
        request[lane] = 4096 + offset + lane / sharing * step;
    return request;
}

void expect_cost(const RequestCost& found, std::int64_t cost, std::int64_t least) {
    EXPECT_EQ(std::pair(found.cost, found.least), std::pair(cost, least));
}

TEST(WarpCosts, SectorsFollowTheStride) {
    expect_cost(sectors_of(stepping(0), 4), 1, 1);
    expect_cost(sectors_of(stepping(4), 4), 4, 4);
    expect_cost(sectors_of(stepping(4, 1, 4), 4), 5, 4);
    expect_cost(sectors_of(stepping(8), 4), 8, 4);
    expect_cost(sectors_of(stepping(1024), 4), 32, 4);
    expect_cost(sectors_of(stepping(16), 16), 16, 16);
}

TEST(WarpCosts, WordsConflictAsOftenAsTheirStrideSharesAFactorWithTheBanks) {
    for (std::int64_t words = 1; words <= 66; ++words)
        expect_cost(passes_of(stepping(4 * words), 4, true), std::gcd(words, 32), 1);
    expect_cost(passes_of(stepping(0), 4, true), 1, 1);
}

TEST(WarpCosts, WideAccessesGoInPartsOfAWarp) {
    expect_cost(passes_of(stepping(8), 8, true), 2, 2);
    expect_cost(passes_of(stepping(16), 16, true), 4, 4);
    expect_cost(passes_of(stepping(128), 16, false), 32, 4);
    expect_cost(passes_of(stepping(128 + 16), 16, false), 4, 4);
}

TEST(WarpCosts, LanesThatReadInPairsShareAPass) {
    expect_cost(passes_of(stepping(16, 2), 16, true), 2, 2);
    expect_cost(passes_of(stepping(16, 2), 16, false), 4, 4);
}

TEST(WarpCosts, LanesThatSitOutCostNothing) {
    expect_cost(sectors_of({4096}, 4), 1, 1);
    expect_cost(passes_of({4096}, 16, false), 1, 1);
}

}  // namespace
}  // namespace clinic::checker

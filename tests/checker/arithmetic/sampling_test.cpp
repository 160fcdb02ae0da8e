#include <gtest/gtest.h>

#include <algorithm>
#include <random>

#include "checker/arithmetic/buffers.hpp"
#include "checker/arithmetic/plan.hpp"
#include "checker/arithmetic/stencil.hpp"

namespace clinic::checker {
namespace {

TEST(Plan, HasTheFarCornersAndStaysInsideAnyGrid) {
    std::mt19937 random(5);
    for (int trial = 0; trial < 200; ++trial) {
        const auto side = [&](unsigned most) { return static_cast<unsigned>(1 + random() % most); };
        const dim3 grid{side(40), side(40), side(3)};
        const std::uint64_t blocks = std::uint64_t{grid.x} * grid.y * grid.z;
        const std::vector<std::uint64_t> plan = plan_blocks(grid);
        EXPECT_EQ(plan.front(), blocks - 1);
        EXPECT_LT(std::ranges::max(plan), blocks);
        for (const std::uint64_t corner : {grid.x - 1, (grid.y - 1) * grid.x})
            EXPECT_GT(std::ranges::count(plan, corner), 0);
    }
}

TEST(Plan, TakesABlockOffTheDiagonalEarly) {
    EXPECT_EQ(plan_blocks(dim3(8, 8)).at(1), 5 * 8 + 3U);
}

TEST(Plan, WitnessesAreTheCornersAndOneThatVaries) {
    const std::vector<std::uint32_t> corners{0, 15, 240, 255};
    for (std::uint64_t block = 0; block < 50; ++block) {
        const std::vector<std::uint32_t> ranks = witnesses_of(block, 256, 16);
        EXPECT_TRUE(std::ranges::includes(ranks, corners));
        EXPECT_EQ(ranks.back(), 255U);
    }
    EXPECT_NE(witnesses_of(0, 256, 16), witnesses_of(1, 256, 16));
    EXPECT_EQ(witnesses_of(9, 1, 1), std::vector<std::uint32_t>{0});
}

class Stencils : public testing::Test {
protected:
    Store store(std::uint32_t rank, std::int64_t element, std::uintptr_t code = 1) {
        return {{output.numbers.address_of(element), sizeof(float), &output.region, code,
                 sim::Touch::write},
                rank};
    }

    SizedBuffer output{16};
    Stencil stencil{{store(0, 0), store(1, 1), store(2, 5), store(3, 3)}};
};

TEST_F(Stencils, WitnessesThatMoveAlikeGiveTheShift) {
    EXPECT_EQ(stencil.shift_to({store(0, 10), store(3, 13)}, {0, 3}), 10 * sizeof(float));
}

TEST_F(Stencils, AnyOtherStoreBreaksThePattern) {
    EXPECT_FALSE(stencil.shift_to({store(0, 8), store(3, 12)}, {0, 3}));
    EXPECT_FALSE(stencil.shift_to({store(0, 8)}, {0, 3}));
    EXPECT_FALSE(stencil.shift_to({store(0, 8), store(3, 11), store(3, 12)}, {0, 3}));
    EXPECT_FALSE(stencil.shift_to({store(0, 8), store(3, 11, 2)}, {0, 3}));
}

TEST_F(Stencils, AThreadThatIsNoWitnessMustStayInsideToo) {
    EXPECT_FALSE(stencil.shift_to({store(0, 11), store(3, 14)}, {0, 3}));
}

}  // namespace
}  // namespace clinic::checker

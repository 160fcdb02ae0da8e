// The parts of the harness that need no worker.
#include <gtest/gtest.h>

#include <stdexcept>
#include <string>
#include <vector>

#include "harness/nvcc.hpp"
#include "harness/parallel.hpp"
#include "harness/transport.hpp"

namespace clinic {
namespace {

TEST(InParallel, HandsOverFinishedWorkInOrderUntilItIsEnough) {
    std::vector<std::size_t> squares(50);
    std::vector<std::size_t> seen;
    const auto square = [&](std::size_t i) { squares[i] = i * i; };
    in_parallel(squares.size(), square, [&](std::size_t i) {
        seen.push_back(squares[i]);
        return i == 3;
    });
    EXPECT_EQ(seen, (std::vector<std::size_t>{0, 1, 4, 9}));
}

TEST(InParallel, ThrowsTheFirstErrorUnlessItComesAfterWhatIsEnough) {
    const auto work = [](std::size_t i) {
        if (i >= 2) throw std::runtime_error(std::to_string(i));
    };
    EXPECT_NO_THROW(in_parallel(50, work, [](std::size_t i) { return i == 1; }));
    try {
        in_parallel(50, work);
        ADD_FAILURE() << "nothing was thrown";
    } catch (const std::runtime_error& error) {
        EXPECT_STREQ(error.what(), "2");
    }
}

TEST(Transport, ReadsABrokenInputUpToItsFault) {
    const Trial trial = {.input_text = "2  1 0.5  three 4  5 6"};
    EXPECT_EQ(file_transport().readable_inputs(trial), (std::vector<double>{1, 0.5}));
    EXPECT_TRUE(array_transport().readable_inputs(trial).empty());
}

TEST(Occupancy, IsSetByWhateverRunsOutFirst) {
    EXPECT_EQ(resident_warps(1024, 32, 8192), 64);   // Threads.
    EXPECT_EQ(resident_warps(256, 128, 16384), 16);  // Registers.
    EXPECT_EQ(resident_warps(256, 129, 16384), 8);   // They go in eights.
    EXPECT_EQ(resident_warps(128, 32, 49152), 16);   // Shared memory.
    EXPECT_EQ(resident_warps(16, 32, 0), 32);        // Blocks.
}

}  // namespace
}  // namespace clinic

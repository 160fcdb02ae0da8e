// A launch that is checked on a sample must get what it would get if every block were.
#include <gtest/gtest.h>

#include "protocol/verdict.hpp"
#include "report/text/finding_text.hpp"
#include "simulator/driver/simulate.hpp"
#include "support/program.hpp"

namespace clinic {
namespace {

// So many threads that only a few of each block are scouted.
constexpr Shape scouted_by_witnesses{2470, 2710, 171};

sim::Simulation run_large(const std::string& kernel, const std::string& fault, const Shape& shape,
                          bool may_sample = true) {
    SimulationRequest request;
    request.may_sample = may_sample;
    return sim::simulate(
        {.arguments = {prefix() / "tests/large", kernel, fault, std::to_string(shape.m),
                       std::to_string(shape.n), std::to_string(shape.k)}},
        request);
}

bool was_sampled(const KernelResult& kernel) {
    return kernel.blocks_checked < kernel.blocks || kernel.in_part;
}

using RightKernel = testing::TestWithParam<std::string>;

TEST_P(RightKernel, PrintsOnASampleWhatItPrintsInFull) {
    constexpr Shape shape{283, 331, 229};
    const sim::Simulation sampled = run_large(GetParam(), "none", shape);
    const sim::Simulation full = run_large(GetParam(), "none", shape, false);
    EXPECT_EQ(sampled.process.out, full.process.out);
    for (const sim::Simulation* run : {&sampled, &full}) {
        EXPECT_EQ(verdict_on(run->result), Verdict::right);
        ASSERT_EQ(run->result.kernels.size(), 1U);
        EXPECT_EQ(run->result.kernels[0].shape, shape);
        EXPECT_EQ(was_sampled(run->result.kernels[0]), run == &sampled);
    }
    EXPECT_EQ(sampled.result.kernels[0].text, full.result.kernels[0].text);
}

INSTANTIATE_TEST_SUITE_P(Large, RightKernel, testing::Values("naive", "tiled", "layer", "rows"),
                         [](const auto& test) { return test.param; });

TEST(Large, AResultThatIsWorkedOutHasTheDigitsOfAPlainLoop) {
    for (const Shape& shape : {Shape{1201, 1499, 1003}, scouted_by_witnesses}) {
        const sim::Simulation run = run_large("tiled", "none", shape);
        EXPECT_TRUE(run.process.out.ends_with(", 0 differ\n")) << run.process.out;
        EXPECT_EQ(verdict_on(run.result), Verdict::right);
        EXPECT_TRUE(run.result.left_out.empty());
    }
}

struct LargeFault {
    std::string kernel;
    std::string fault;
    std::string kind;
};

using WrongKernel = testing::TestWithParam<LargeFault>;

TEST_P(WrongKernel, GetsTheSameFindingSmallAndLarge) {
    const auto& [kernel, fault, kind] = GetParam();
    const sim::Simulation small = run_large(kernel, fault, {70, 90, 75});
    // More than the checks will run in full once they know that a program is wrong.
    const sim::Simulation large = run_large(kernel, fault, {566, 618, 571});
    for (const sim::Simulation* run : {&small, &large}) {
        ASSERT_EQ(verdict_on(run->result), Verdict::wrong);
        EXPECT_EQ(run->result.findings[0].kind, kind) << to_text(run->result.findings[0], false);
    }
    EXPECT_EQ(large.result.findings[0].line, small.result.findings[0].line);
    const auto without_sizes = [](std::string advice) {
        std::erase_if(advice, [](char each) { return each >= '0' && each <= '9'; });
        return advice;
    };
    EXPECT_EQ(without_sizes(large.result.findings[0].advice),
              without_sizes(small.result.findings[0].advice));
    EXPECT_EQ(large.result.kernels.at(0).verdict, small.result.kernels.at(0).verdict);
    EXPECT_GT(large.result.kernels.at(0).blocks, 0);
    // Numbers that were not worked out are never shown.
    EXPECT_EQ(large.process.out.empty(), !large.result.left_out.empty());
}

INSTANTIATE_TEST_SUITE_P(Large, WrongKernel,
                         testing::Values(LargeFault{"naive", "stride", "wrong-product"},
                                         LargeFault{"naive", "tail", "wrong-product"},
                                         LargeFault{"naive", "small_grid", "uninitialized"},
                                         LargeFault{"naive", "hole", "uninitialized"},
                                         LargeFault{"naive", "early_read", "missing-sync"},
                                         LargeFault{"rows", "stride", "wrong-product"},
                                         LargeFault{"tiled", "stride", "wrong-product"},
                                         LargeFault{"tiled", "tail", "wrong-product"},
                                         LargeFault{"tiled", "barrier", "race"},
                                         LargeFault{"tiled", "skipped_tile", "uninitialized"},
                                         LargeFault{"tiled", "shared_tile", "race"},
                                         LargeFault{"tiled", "misplaced_load", "wrong-product"},
                                         LargeFault{"tiled", "overrun", "out-of-bounds"}),
                         [](const auto& test) {
                             return test.param.kernel + "_" + test.param.fault;
                         });

using WrongBlock = testing::TestWithParam<std::string>;

TEST_P(WrongBlock, IsFoundByItsWitnesses) {
    const sim::Simulation small = run_large("tiled", GetParam(), {70, 90, 75});
    const sim::Simulation large = run_large("tiled", GetParam(), scouted_by_witnesses);
    ASSERT_EQ(verdict_on(large.result), Verdict::wrong);
    EXPECT_EQ(large.result.findings[0].kind, small.result.findings.at(0).kind);
    EXPECT_EQ(large.result.findings[0].line, small.result.findings.at(0).line);
}

INSTANTIATE_TEST_SUITE_P(Large, WrongBlock,
                         testing::Values("skipped_tile", "shared_tile", "misplaced_load", "overrun",
                                         "small_grid"),
                         [](const auto& test) { return test.param; });

}  // namespace
}  // namespace clinic

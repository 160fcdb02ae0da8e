// The Hopper lessons with one thing broken at a time, most of all their synchronisation.
#include <algorithm>

#include "course/fixtures.hpp"
#include "report/text/finding_text.hpp"
#include "simulator/source/tokens.hpp"
#include "support/format.hpp"
#include "support/pattern.hpp"

namespace clinic {
namespace {

/// The errors of a source, on a shape that takes its lesson's ring round more than twice.
std::vector<Finding> errors_of(const std::string& number, const std::string& source) {
    const Desk desk;
    replace_file(desk / "my.cu", source);
    const Lesson& lesson = find_lesson(number);
    const Trial trial = number == "30" ? Trial{.shape = {515, 56, 328}, .multiprocessors = 2}
                                       : Trial{.shape = {17, 40, 600}};
    const Worker worker(find_variant(lesson, desk / "my.cu"), {});
    std::vector<Finding> errors =
        worker.run(make_problem(lesson, trial, story_seed)).simulation.findings;
    std::erase_if(errors, [](const Finding& one) { return one.severity != Severity::error; });
    return errors;
}

/// A wait, an arrival, a commit or a fence in a lesson's source.
struct Sync {
    std::string lesson;
    std::size_t at;
    std::string text;
};

std::vector<Sync> every_sync() {
    constexpr const char* calls = "wait_for_* arrive* release *fence* *commit* *sync* wgmma_wait";
    std::vector<Sync> all;
    for (const char* lesson : {"27", "28", "29", "30"}) {
        const std::string source = source_of(lesson, "kernel");
        const std::vector<sim::Token> tokens = sim::tokenize(source).code;
        for (std::size_t i = 0; i < tokens.size(); ++i) {
            if (!sim::is_at(tokens, i + 1, {"(", "<"}) || !matches_any(tokens[i].text, calls))
                continue;
            const sim::Token& end = tokens.at(sim::find_outer(tokens, i, {";", "{"}));
            if (end == "{") continue;  // A definition.
            const auto at = static_cast<std::size_t>(tokens[i].text.data() - source.data());
            all.push_back({lesson, at, {tokens[i].text.data(), end.text.data() + 1}});
        }
    }
    return all;
}

/// Much public code has no proxy fence after `mbarrier.init`, so none is asked for. And the
/// stmatrix between lesson 30's two `__syncwarp`s orders the lanes by itself.
bool is_only_a_precaution(const Sync& sync) {
    return sync.text == (sync.lesson == "30" ? "__syncwarp();" : "fence_proxy_async();");
}

using WithoutOneSync = testing::TestWithParam<Sync>;

TEST_P(WithoutOneSync, AKernelGetsOneErrorAboutItsOrder) {
    const Sync& sync = GetParam();
    const std::vector<Finding> errors = errors_of(
        sync.lesson, source_of(sync.lesson, "kernel").replace(sync.at, sync.text.size(), "{}"));
    ASSERT_EQ(errors.size(), is_only_a_precaution(sync) ? 0 : 1) << sync.text;
    for (const Finding& error : errors)
        EXPECT_TRUE(matches_any(error.kind, "barrier deadlock lifetime missing-fence race"))
            << to_text(error, false);
}

INSTANTIATE_TEST_SUITE_P(Hopper, WithoutOneSync, testing::ValuesIn(every_sync()),
                         [](const auto& each) {
                             return sformat("{}_{}", each.param.lesson, each.index);
                         });

struct HopperSlip {
    const char* name;
    const char* lesson;
    const char* from;
    const char* to;
    const char* at;    // Words of the line that is blamed.
    const char* says;  // Words of the finding.
};

using WithOneSlip = testing::TestWithParam<HopperSlip>;

TEST_P(WithOneSlip, AKernelIsToldTheCauseAtItsLine) {
    const HopperSlip& slip = GetParam();
    const std::vector<Finding> errors =
        errors_of(slip.lesson, edited(source_of(slip.lesson, "kernel"), slip.from, slip.to));
    ASSERT_EQ(errors.size(), 1);
    EXPECT_TRUE(has(errors[0].source, slip.at));
    EXPECT_TRUE(has(to_text(errors[0], false), slip.says));
}

const std::vector<HopperSlip> hopper_slips = {
    {"too_many_bytes", "27", "sizeof(Stage));", "sizeof(Stage) + 16);", "wait_for_phase",
     "32784 bytes are announced, and 32768 come"},
    {"too_few_bytes", "27", "sizeof(Stage));", "sizeof(stage.tile_a));", "arrive_and_expect",
     "more bytes than are announced"},
    {"one_parity", "28", "step / STAGES);", "0);", "wait_for_phase", "that one has parity 1"},
    {"other_parity", "28", "step / STAGES);", "step / STAGES + 1);", "wait_for_phase",
     "that one has parity 0"},
    {"refill_at_once", "27", "__syncthreads();  // nobody", "// nobody", "wait_for_phase",
     "has run a whole lap ahead"},
    {"producer_waits_first", "29", "lap - 1);", "lap);", "wait_for_phase",
     "each side waits for the other to begin"},
    {"count_too_high", "29", "CONSUMERS / LANES);", "CONSUMERS);", "ring.empty",
     "counts to 256, and gets to 8"},
    {"count_too_low", "29", "CONSUMERS / LANES);", "1);", "arrive(",
     "more arrive on this barrier than it counts"},
    {"stage_given_back_early", "29",
     "step > 0 && threadIdx.x % LANES == 0) arrive(ring.empty[(step - 1)",
     "threadIdx.x % LANES == 0) arrive(ring.empty[step", "load_box",
     "filled again while a wgmma may still be reading it"},
    {"sums_before_their_wait", "29", "wgmma_wait<0>();", "wgmma_wait<1>();", "sums[i]",
     "lets the newest group run on"},
    {"everyone_copies", "29", "} else if (threadIdx.x == CONSUMERS) {", "} else {",
     "arrive_and_expect", "let just one thread announce"},
    {"box_too_far_right", "28", "blockIdx.y * BLOCK_M, k0, full",
     "blockIdx.y * BLOCK_M, k0 + 8, full", "load_box(stage.tile_a", "no box of the block has a[0]"},
    {"map_rows_for_columns", "28", "b, k, n, BLOCK_K", "b, n, k, BLOCK_K", "load_box(stage.tile_b",
     "the rows of b are 40 long"},
    {"own_block_only", "30", "CLUSTER * WARPS);", "WARPS);", "arrive_in_block",
     "more arrive on this barrier than it counts"},
};

INSTANTIATE_TEST_SUITE_P(Hopper, WithOneSlip, testing::ValuesIn(hopper_slips),
                         [](const auto& each) { return each.param.name; });

TEST(PaddedCopies, AreRightThoughTheirSizesFitAnotherProduct) {
    const Desk desk;
    for (const char* lesson : {"27", "28", "29"}) {
        for (const char* size : {"14x14x14", "31x37x37", "22x51x29"}) {
            const ProcessResult result =
                desk.run("clinic", {lesson, "--backend", "cpu", "--size", size});
            EXPECT_EQ(result.exit_status, exit_right) << result.out;
        }
    }
}

TEST(HopperOfTheLearner, IsNotHeldToTheCountsOfAnOlderCard) {
    const Desk desk;
    replace_file(desk / "my.cu", source_of("28", "kernel"));
    const ProcessResult result =
        desk.run("clinic", {"28", "--backend", "cpu", "--variant", "my.cu"});
    EXPECT_EQ(result.exit_status, exit_right);
    EXPECT_FALSE(has(result.out, "exercise"));
}

}  // namespace
}  // namespace clinic

// There is a ladder for each type, and a card climbs only as far as its architecture allows.
#include "bench/measure.hpp"
#include "course/benchmark.hpp"
#include "course/fixtures.hpp"
#include "course/story.hpp"

namespace clinic {
namespace {

using Numbers = std::vector<std::string>;

Backend card_of(int architecture, std::int64_t memory = std::int64_t{1} << 32) {
    return {true, "Card", architecture, memory, ""};
}

/// The lesson of each run in the sections of this name.
Numbers planned(const BenchOptions& options, int architecture, const std::string& name) {
    Numbers numbers;
    for (const bench::Section& section : plan_benchmark(options, card_of(architecture))) {
        if (section.name != name) continue;
        for (const bench::TimedRun& run : section.runs) {
            EXPECT_EQ(run.type == ElementType::float16, name.starts_with("half_"));
            EXPECT_FALSE(run.baseline);
            numbers.push_back(run.lesson.substr(0, 2));
        }
    }
    return numbers;
}

TEST(Ladders, KeepTheirTypesApart) {
    EXPECT_EQ(planned({}, 90, "ladder").back(), "22");
    EXPECT_EQ(planned({}, 90, "half_ladder"),
              (Numbers{"23", "24", "25", "26", "27", "28", "29", "30"}));
    EXPECT_EQ(planned({}, 90, "half_shapes"), Numbers(8, "30"));
    EXPECT_EQ(planned({}, 90, "half_nearby"), Numbers(8, "30"));
    EXPECT_EQ(planned({}, 90, "half_steps"), Numbers(8, "29"));
    EXPECT_EQ(planned({{{8, 9, 10}}, {"22", "24"}, "", ""}, 90, "half_size"), Numbers{"24"});

    EXPECT_EQ(step_before(find_lesson("23")), nullptr);
    EXPECT_EQ(step_before(find_lesson("24")), &find_lesson("23"));
    EXPECT_EQ(step_before(find_lesson("20")), &find_lesson("18"));
    EXPECT_EQ(predecessor_of(find_lesson("25")).value().source,
              solution_of(find_lesson("24")).source);
}

TEST(Ladders, EndWhereTheCardDoes) {
    EXPECT_EQ(planned({}, 75, "half_ladder"), (Numbers{"23", "24"}));
    EXPECT_THROW(plan_benchmark({{}, {"25"}, "", ""}, card_of(75)), CannotRun);
    EXPECT_EQ(planned({}, 86, "half_shapes"), Numbers(8, "26"));
    EXPECT_EQ(planned({}, 86, "half_steps"), Numbers{});
    // Only Hopper has wgmma, but later cards have TMA.
    EXPECT_EQ(planned({}, 100, "half_ladder").back(), "27");
    EXPECT_EQ(planned({}, 100, "half_nearby"), Numbers(8, "27"));
}

TEST(Benchmark, RefusesALessonThatItCannotTime) {
    EXPECT_THROW(run_benchmark({{}, {"03"}, "", ""}), BadInput);
    EXPECT_THROW(run_benchmark({{{8, 8, 8}}, {"19"}, "", ""}), BadInput);
    EXPECT_THROW(run_benchmark({{}, {}, "/no/such/folder/report.json", ""}), BadInput);
}

TEST(Benchmark, RunsTheLadderOnEachSizeGiven) {
    const auto plan = plan_benchmark({{{8, 9, 10}, {5, 1, 7}}, {}, "", ""}, card_of(90, 1 << 20));
    ASSERT_EQ(plan.size(), 5U);
    ASSERT_EQ(plan[0].runs.size(), 11U);
    EXPECT_EQ(plan[0].runs.front().lesson, "11_timing");
    EXPECT_EQ(plan[2].runs.front().source, "row_per_thread.cu");
    EXPECT_TRUE(plan[2].runs.front().baseline);
    EXPECT_THROW(plan_benchmark({{{999, 999, 999}}, {}, "", ""}, card_of(90, 1 << 20)), BadInput);
}

TEST(Benchmark, GivesTheShapesToTheLastStepOrToOneThatIsAskedFor) {
    const auto usual = plan_benchmark({}, card_of(90, 1 << 30));
    EXPECT_EQ(usual.at(1).name, "shapes");
    for (const bench::TimedRun& run : usual.at(1).runs) EXPECT_EQ(run.lesson, "22_last_wave");
    EXPECT_EQ(usual.at(2).runs.size(), 4U * 8U);
    const auto one = plan_benchmark({{}, {"18"}, "", ""}, card_of(90, 1 << 30));
    ASSERT_EQ(one.size(), 3U);
    EXPECT_EQ(one[1].name, "shapes");
    EXPECT_EQ(one[2].name, "nearby");
}

TEST(Benchmark, LeavesOutTheUsualSizesThatASmallCardCannotHold) {
    EXPECT_EQ(plan_benchmark({{}, {"18"}, "", ""}, card_of(90, 1 << 30)).at(1).runs.size(), 8U);
    EXPECT_EQ(plan_benchmark({{}, {"18"}, "", ""}, card_of(90, 1 << 29)).at(1).runs.size(), 7U);
}

TEST(BenchmarkOnGpu, TimesEveryLesson) {
    if (!has_gpu()) GTEST_SKIP() << "there is no GPU";
    const TemporaryDirectory folder;
    const BenchOptions options{{{67, 1, 131}}, {}, folder.path() / "report.json", "clinic bench"};
    EXPECT_EQ(run_benchmark(options), exit_right);
    EXPECT_TRUE(has(read_file(options.report), "19_matvec_bandwidth"));
}

TEST(Architectures, ALessonOnTooOldACardSaysSoAndUsesTheSimulator) {
    EXPECT_TRUE(backend_for(find_lesson("24"), card_of(75)).gpu);
    const Lesson& lesson = find_lesson("25");
    EXPECT_TRUE(backend_for(lesson, card_of(86)).gpu);
    EXPECT_EQ(backend_for(lesson, Backend{}).obstacle, "");

    const Backend used = backend_for(lesson, card_of(75));
    EXPECT_FALSE(used.gpu);
    EXPECT_EQ(used.obstacle,
              "lesson 25_mma_tiles needs a GPU of compute capability 8.0 or later, and the Card "
              "has 7.5");
    EXPECT_TRUE(
        has(heading(lesson, used, false), "the CPU simulator\nThe GPU is not used: lesson"));
}

TEST(Architectures, ASpecificOneIsNotMetByALaterCard) {
    Contract contract;
    contract.needs = Architecture::named("90a");
    EXPECT_EQ(contract.needs.name(), "90a");
    EXPECT_TRUE(backend_for(contract, card_of(90)).gpu);
    EXPECT_TRUE(has(backend_for(contract, card_of(100)).obstacle, "9.0, and the Card has 10.0"));
}

}  // namespace
}  // namespace clinic

// The benchmark's tables and report, and its timer.
#include <gtest/gtest.h>

#include <cstdlib>
#include <nlohmann/json.hpp>

#include "bench/counts.hpp"
#include "bench/measure.hpp"
#include "bench/results.hpp"
#include "has.hpp"
#include "support/error.hpp"

namespace clinic::bench {
namespace {

TimedRun run_of(const Shape& shape, double seconds = 0, double cublas_seconds = 0) {
    TimedRun run{"18_any_shape", "kernel.cu",          "ours",
                 SAMPLE_WORKER,  ElementType::float32, {shape, "", {}, {}}};
    if (seconds > 0) run.timing.seconds = {seconds, 9 * seconds, seconds / 2, seconds, seconds};
    if (cublas_seconds > 0) run.timing.cublas_seconds = {cublas_seconds};
    return run;
}

TEST(Samples, HaveAMedianAndASpreadThatIgnoreOutliers) {
    EXPECT_EQ(median({4, 1, 3, 2}), 2.5);
    EXPECT_EQ(spread({1000, 9, 10, 11, 0}), 0.2);
    EXPECT_EQ(spread({7}), 0);
}

TEST(BenchTable, GivesSpeedsRatiosAndTheirMean) {
    EXPECT_EQ(
        table_text({run_of({1000, 1000, 1000}, 8e-5, 4e-5), run_of({2000, 500, 4000}, 1e-3, 8e-3)}),
        "                 MxNxK     time  spread  TFLOP/s  cuBLAS  spread  ratio\n"
        "  ours  1000x1000x1000  80.0 µs    0.0%    25.00   50.00    0.0%  0.500\n"
        "  ours   2000x500x4000  1.00 ms    0.0%     8.00    1.00    0.0%  8.000\n"
        "  Ratio: geometric mean 2.000; worst 0.500, at 1000x1000x1000.\n");
}

TEST(BenchTable, GivesAMatrixTimesAVectorInBytes) {
    TimedRun run = run_of({1000, 1, 1000}, 8.016e-6);
    run.type = ElementType::float64;
    EXPECT_TRUE(has(table_text({run}), "GB/s\n  ours  1000x1x1000  8.0 µs    0.0%  1000\n"));
}

TEST(BenchReport, HasTheFieldsOfTheInterfaceAndNoTimeForAFailure) {
    TimedRun failed = run_of({5, 5, 5});
    failed.timing.failure = "cell (0,0) is nan";
    const Section section{"size", "", {run_of({2, 3, 4}, 0.5, 0.25), failed}};
    Card card;
    card.name = "a \"card\"";
    const auto report = nlohmann::json::parse(report_json(card, "clinic bench", {section}));
    EXPECT_EQ(report["device"], card.name);
    ASSERT_EQ(report["runs"].size(), 1U);
    const auto& run = report["runs"][0];
    EXPECT_EQ(run["lesson"], "18_any_shape");
    EXPECT_EQ((Shape{run["m"], run["n"], run["k"]}), (Shape{2, 3, 4}));
    EXPECT_EQ(run["seconds"], 0.5);
    EXPECT_EQ(run["cublas_seconds"], 0.25);
    EXPECT_EQ(report["findings"][0]["message"], "at 5x5x5, cell (0,0) is nan");
    EXPECT_FALSE(has(table_text(section.runs), "mean"));
}

TEST(Counts, AreAveragedOverRequestsAndShownWhereTheyDiffer) {
    LaunchSummary before;
    before.blocks = before.threads = 1;
    before.global_loads = 16;
    before.lines = {{1, false, false, 1, 32, 4}, {2, false, false, 3, 4, 4}};
    LaunchSummary after = before;
    after.barriers = 6;
    after.lines = {{1, true, false, 2, 8, 4}};
    const std::string text = counts_text({2, 2, 2}, {{"x", {before}}, {"y", {after}}});
    EXPECT_TRUE(has(text, "global loads         9  -\n"));
    EXPECT_TRUE(has(text, "global loads per multiply-add             2  2\n"));
    EXPECT_TRUE(has(text, "shared loads  -  2\n"));
    EXPECT_TRUE(has(text, "barriers per block"));
    EXPECT_FALSE(has(text, "threads"));
}

// These run the real timer on the simulator, against a stand-in for cuBLAS. They test what it does,
// not how fast anything is.

TEST(Timer, ChecksThenTimesInTurnWithCublas) {
    const Timings timings =
        measure(SAMPLE_WORKER, ElementType::float32, {{3, 5, 7}}, Rival::required);
    EXPECT_EQ(card_text(timings.card), "a \"test\" card, CUDA 99.0, cuBLAS 13.1.2");
    const Timing& timing = timings.shapes.at(0);
    EXPECT_EQ(timing.failure, "");
    EXPECT_GE(timing.seconds.size(), 5U);
    EXPECT_EQ(timing.seconds.size(), timing.cublas_seconds.size());
    EXPECT_GT(median(timing.seconds), 0);
}

TEST(Timer, TimesAMatrixTimesAVector) {
    const Timings timings =
        measure(SAMPLE_WORKER, ElementType::float64, {{3, 1, 7}}, Rival::required);
    EXPECT_FALSE(timings.shapes.at(0).cublas_seconds.empty());
}

TEST(Timer, TimesHalvesBesideCublasInHalves) {
    const Timings timings = measure(SAMPLE_WORKER, ElementType::float16,
                                    {{3, 5, 7}, {3, 1, 7}, {3, 2, 13}}, Rival::required);
    EXPECT_FALSE(timings.shapes.at(0).cublas_seconds.empty());
    EXPECT_FALSE(timings.shapes.at(1).cublas_seconds.empty());
    EXPECT_TRUE(has(timings.shapes.at(2).failure, "cell (2,0) is nan"));
}

TEST(Timer, GivesAFailureNoTimeAndCarriesOn) {
    std::vector<Section> sections{{"", "", {}}, {"", "", {run_of({3, 2, 4})}}};
    for (const int k : {13, 14, 15, 4, 5}) sections[0].runs.push_back(run_of({3, 2, k}));
    int complete = 0;
    measure_all(sections, Rival::required, [&](const Card&, const Section&) { ++complete; });
    const auto& runs = sections[0].runs;
    EXPECT_EQ(complete, 2);
    EXPECT_TRUE(has(runs[0].timing.failure, "cell (2,0) is "));
    EXPECT_TRUE(has(runs[1].timing.failure, "on a later launch"));
    EXPECT_TRUE(has(runs[2].timing.failure, "cudaErrorInvalid"));
    for (int i = 0; i < 5; ++i) EXPECT_EQ(runs[i].timing.seconds.empty(), i < 3);
    EXPECT_EQ(sections[1].runs[0].timing.seconds, runs[3].timing.seconds);
}

TEST(Timer, NeedsCublasOnlyIfAskedTo) {
    setenv("WITHOUT_CUBLAS", "1", 1);
    EXPECT_THROW(measure(SAMPLE_WORKER, ElementType::float32, {{3, 5, 7}}, Rival::required),
                 CannotRun);
    const Timings timings =
        measure(SAMPLE_WORKER, ElementType::float32, {{3, 5, 7}}, Rival::optional);
    unsetenv("WITHOUT_CUBLAS");
    EXPECT_FALSE(timings.shapes.at(0).seconds.empty());
    EXPECT_TRUE(timings.shapes.at(0).cublas_seconds.empty());
}

}  // namespace
}  // namespace clinic::bench

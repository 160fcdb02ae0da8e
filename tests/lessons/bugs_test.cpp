// Every bug fails for its stated reason, at its line, with the symptom that its forum post had.
#include <algorithm>

#include "course/examples.hpp"
#include "course/fixtures.hpp"
#include "judge/flaws.hpp"
#include "report/text/finding_text.hpp"

namespace clinic {
namespace {

/// One of a story's scenes, and what is wrong in it.
struct Bug {
    std::string lesson;
    std::size_t scene;
    std::string kind;  ///< Of the first finding.
    std::string line;  ///< A part of the line that it points to.

    explicit operator std::string() const { return lesson + "_scene" + std::to_string(scene); }
};

std::vector<Bug> bugs() {
    return {
        {"01", 0, "out-of-bounds", "c[row * n + col]);"},
        {"01", 1, "out-of-bounds", "c[i]"},
        {"02", 0, "out-of-bounds", "sum += a[row * k + i]"},
        {"03", 1, "race", "c[row * 3 + col] = sum;"},
        {"04", 1, "unchecked-error", "cudaMalloc(&d_a"},
        {"05", 1, "launch", "matmul<<<1, block>>>"},
        {"06", 1, "precision", "sum += a"},
        {"07", 1, "race", "sum += tile_a"},
        {"08", 0, "wrong-product", "matrix.width + col]"},
        {"08", 1, "wrong-product", "matrix.width + col]"},
        {"09", 1, "wrong-product", "step < k / TILE"},
        {"09", 2, "out-of-bounds", "tile_a[y][x] ="},
        {"10", 2, "unchecked-error", "status = cudaMemcpy(d_a"},
        {"11", 0, "missing-sync", "CLOCK_MONOTONIC, &stop"},
        {"23", 1, "precision", "sum += a"},
        {"24", 1, "wrong-product", "load_matrix_sync(fragment, first"},
    };
}

TrialResult run(const std::string& name, const std::string& variant, const Trial& trial,
                const Backend& backend) {
    const Lesson& lesson = find_lesson(name);
    return Judge(find_variant(lesson, variant), backend)
        .run(make_problem(lesson, trial, backend, story_seed));
}

TrialResult play(const std::string& name, std::size_t index, const Backend& backend) {
    const Scene& scene = find_lesson(name).scenes.at(index);
    return run(name, scene.variant, scene.trial, backend);
}

std::vector<double> cells_of(const TrialResult& result) {
    std::vector<double> cells;
    const Matrix& c = result.c.value();
    for (int row = 0; row < c.rows(); ++row) {
        for (int col = 0; col < c.cols(); ++col) cells.push_back(c.at(row, col));
    }
    return cells;
}

using Bugs = OnEachBackend<Bug>;

TEST_P(Bugs, FailForTheirReasonAtTheirLine) {
    const TrialResult result = play(given().lesson, given().scene, backend);
    EXPECT_FALSE(result.passed());
    ASSERT_FALSE(result.simulation.findings.empty());
    const Finding& first = result.simulation.findings.front();
    EXPECT_EQ(first.kind, given().kind) << to_text(first, false);

    // A value that goes through shared memory has two lines, and the finding names both.
    const Lesson& lesson = find_lesson(given().lesson);
    const std::string source = source_of(lesson.name, lesson.scenes.at(given().scene).variant);
    const std::string above = source.substr(0, source.find(given().line));
    const auto line = 1 + std::count(above.begin(), above.end(), '\n');
    if (first.line != line) {
        EXPECT_TRUE(has(to_text(first, false), "loaded at line " + std::to_string(line)));
    }
}

INSTANTIATE_TEST_SUITE_P(Each, Bugs, on_each_backend(bugs()), backend_and_case);

using Symptoms = OnEachBackend<std::string>;

TEST_P(Symptoms, OfPostA) {
    const TrialResult late = play("01", 0, backend);
    EXPECT_NEAR(late.printed.at(0), 74.0727, 1e-4);
    EXPECT_TRUE(has(find_pattern(late).sentence, "3 cells further on"));

    // These values come from a race and from stray reads, so a GPU need not repeat them.
    if (backend.gpu) return;
    const std::vector<double> as_posted = {36.6946, 34.3362, 34.3424, 31.0051, 31.0103, 0, 0, 0};
    EXPECT_EQ(run("02", "forum", forum_a(), backend).printed, as_posted);
    const std::vector<double> mended = {38.0484, 38.0567, 36.6873, 36.6946,
                                        34.3362, 34.3424, 31.0051, 31.0103};
    const std::vector<double> cells = cells_of(play("02", 0, backend));
    for (std::size_t i = 0; i < mended.size(); ++i) EXPECT_NEAR(cells.at(i), mended[i], 1e-4);
}

TEST_P(Symptoms, OfPostB) {
    EXPECT_EQ(play("01", 1, backend).remark, "it printed 10 numbers for 9 cells");
    EXPECT_TRUE(play("03", 0, backend).passed());
    EXPECT_EQ(cells_of(play("04", 0, backend)), std::vector<double>(9, 6));
    EXPECT_EQ(cells_of(play("04", 1, backend)), std::vector<double>(9, 0));
    const TrialResult fixed = run("04", "fixed", find_lesson("04").scenes.at(1).trial, backend);
    EXPECT_TRUE(fixed.passed());
    EXPECT_TRUE(has(fixed.remark, "cudaErrorNoDevice"));
}

TEST_P(Symptoms, OfPostC) {
    const std::vector<double> cells = cells_of(play("08", 0, backend));
    EXPECT_EQ(std::vector(cells.end() - 8, cells.end()),
              (std::vector<double>{16, 16, 16, 16, 16, 16, 16, 0}));
    EXPECT_EQ(play("08", 1, backend).fault, Fault::wrong_result);
}

TEST_P(Symptoms, OfPostD) {
    for (const char* lesson : {"05", "06", "09"}) {
        EXPECT_EQ(cells_of(play(lesson, 0, backend)), std::vector<double>(900, 180));
    }
    const TrialResult refused = play("05", 1, backend);
    EXPECT_TRUE(has(refused.remark, "cudaErrorInvalid"));
    EXPECT_EQ(cells_of(refused).front(), 0);
    EXPECT_EQ(cells_of(play("06", 1, backend)).front(), 30120104);

    const TrialResult at_32 = play("09", 1, backend);
    EXPECT_EQ(cells_of(at_32).front(), 180);
    if (backend.gpu) {
        const TrialResult at_60 = play("09", 2, backend);
        EXPECT_TRUE(has(at_60.remark, "cudaErrorIllegalAddress"));
        EXPECT_EQ(cells_of(at_60), std::vector<double>(3600, 0));
    } else {
        EXPECT_EQ(find_pattern(at_32).sentence,
                  "the last 2 rows and columns were never written; every other cell lacks the "
                  "last 2 of its 32 terms");
    }
}

TEST_P(Symptoms, OfPostE) {
    EXPECT_EQ(play("10", 0, backend).printed, (std::vector{-1.0, 0.5, 2.0}));
    const TrialResult cut_short = play("10", 1, backend);
    EXPECT_EQ(cut_short.fault, Fault::carried_on);
    EXPECT_EQ(cut_short.printed, (std::vector{2.0, 6.5, 11.0}));
}

TEST_P(Symptoms, OfAHostClock) {
    const TrialResult result = play("11", 0, backend);
    EXPECT_EQ(result.fault, Fault::wrong_time);
    EXPECT_LT(result.times.value().reported, result.times.value().actual / 5);
}

TEST_P(Symptoms, OfAnIntThatOverflows) {
    const Scene& limit = find_lesson("06").limit.value();
    const TrialResult result = run("06", limit.variant, limit.trial, backend);
    EXPECT_EQ(find_pattern(result).sentence, "every cell is too large for the type int");
}

TEST_P(Symptoms, OfASumInHalves) {
    EXPECT_TRUE(play("23", 0, backend).comparison.right());
    EXPECT_EQ(play("23", 1, backend).c, Matrix(ElementType::float16, 2, 3, 2048));
    const Scene& limit = find_lesson("23").limit.value();
    EXPECT_EQ(find_pattern(run("23", limit.variant, limit.trial, backend)).sentence,
              "every cell is too large for the type half");
    const TrialResult random = run("23", "buggy", {.shape = {9, 35, 53}}, backend);
    EXPECT_TRUE(has(find_pattern(random).sentence, "close, but"));
}

TEST_P(Symptoms, OfALeadingDimensionThatASquareHides) {
    EXPECT_TRUE(play("24", 0, backend).passed());
    EXPECT_EQ(find_pattern(play("24", 1, backend)).sentence, "every row but the first is wrong");
}

INSTANTIATE_TEST_SUITE_P(Each, Symptoms, on_each_backend<std::string>({"as_posted"}),
                         backend_and_case);

}  // namespace
}  // namespace clinic

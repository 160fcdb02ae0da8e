// Every fix and every speed kernel is right, and every story holds together.
#include <algorithm>
#include <cstdlib>

#include "course/examples.hpp"
#include "course/fixtures.hpp"
#include "harness/limits.hpp"
#include "report/text/finding_text.hpp"

namespace clinic {
namespace {

class Lessons : public OnEachBackend<std::string> {
    void SetUp() override {
        OnEachBackend::SetUp();
        const Architecture& needs = find_lesson(given()).needs;
        if (backend.gpu && !needs.met_by(backend.architecture))
            GTEST_SKIP() << "the card lacks sm_" << needs.name();
    }
};

TEST_P(Lessons, SolutionIsRightOnRandomShapesWithNoFinding) {
    const Lesson& lesson = find_lesson(given());
    const Judge judge(solution_of(lesson), backend);
    SourceResult overall = {judge.variant(), {}};
    for (std::uint64_t seed = 1; seed <= 3; ++seed) {
        const Trial trial = {.label = "a random shape", .shape = random_shape(lesson, seed)};
        overall.trials.push_back(judge.run(make_problem(lesson, trial, seed)));
    }
    EXPECT_TRUE(overall.correct()) << source_result_text(overall, backend, false);
    for (const Finding& finding : overall.findings()) {
        EXPECT_EQ(finding.severity, Severity::note) << to_text(finding, false);
    }
}

/// What a speed lesson's story claims: this count falls or rises by more than this factor.
struct Claim {
    const char* lesson;
    std::string count;
    double factor;
    bool rises = false;
};

const std::vector<Claim> claims = {
    {"12", "sectors per request, global loads", 6},
    {"13", "global loads per multiply-add", 30},
    {"14", "shared loads per multiply-add", 7},
    {"15", "shared loads per multiply-add", 3.9},
    {"16", "bank conflicts per request, shared loads", 100},
    {"17", "barriers per block", 1.9},
    {"18", "blocks", 12, true},
    {"19", "sectors per request, global loads", 2},
    {"20", "bank conflicts per request, shared stores", 100},
    {"21", "shared loads per multiply-add", 1.25},
    {"24", "global loads per multiply-add", 30},
    {"25", "global loads per multiply-add", 30},
    {"26", "bank conflicts per request, shared loads", 100},
    {"27", "share of global loads made by TMA", 100, true},
    {"28", "share of shared loads made by wgmma or TMA", 100, true},
    {"29", "barriers per block", 4},
    {"30", "global loads per multiply-add", 1.4},
};

void expect_shown(const Claim& claim, const std::string& story) {
    const std::string label = "\n  " + claim.count + ' ';
    ASSERT_NE(story.find(label), std::string::npos) << story;
    char* rest = nullptr;
    const double before = std::strtod(&story[story.find(label) + label.size()], &rest);
    const double after = std::strtod(rest, nullptr);
    EXPECT_GT(claim.rises ? after : before, claim.factor * (claim.rises ? before : after)) << story;
}

// The story exits with 0 only if the bug showed and the solution passed all of its trials.
TEST_P(Lessons, StoryMakesItsPointOnAboutAScreen) {
    const ProcessResult story = Desk().run(given(), {"--backend", backend.name()});
    EXPECT_EQ(story.exit_status, 0) << story.out << story.err;
    EXPECT_TRUE(has(story.out, backend.description()));
    EXPECT_FALSE(has(story.out, "\033"));
    EXPECT_LE(std::count(story.out.begin(), story.out.end(), '\n'), 100) << story.out;
    for (const Claim& claim : claims) {
        if (find_lesson(claim.lesson).name == given()) expect_shown(claim, story.out);
    }
    // Only a GPU can show a speed.
    if (!backend.gpu) {
        EXPECT_FALSE(has(story.out, "FLOP"));
    }
}

INSTANTIATE_TEST_SUITE_P(Each, Lessons, on_each_backend(lesson_names()), backend_and_case);

using AnyShape = OnEachBackend<std::string>;

TEST_P(AnyShape, HoldsForLongThinResults) {
    const Lesson& lesson = find_lesson(given());
    const Judge judge(solution_of(lesson), backend);
    for (const Trial& trial : {random_trial(2053, 1, 2), random_trial(1, 2053, 2)}) {
        const TrialResult result = judge.run(make_problem(lesson, trial, story_seed));
        EXPECT_TRUE(result.passed()) << trial_result_text(result, false);
    }
}

INSTANTIATE_TEST_SUITE_P(Each, AnyShape,
                         on_each_backend<std::string>({"03", "04", "05", "06", "09"}),
                         backend_and_case);

using DataFiles = OnEachBackend<std::string>;

TEST_P(DataFiles, MayBeRectangularOrStreamed) {
    const Lesson& lesson = find_lesson("10");
    const Judge judge(solution_of(lesson), backend);
    for (Trial trial : {random_trial(13, 1, 1), random_trial(1, 1, 13), random_trial(5, 1, 1031)}) {
        trial.type = type_named(given());
        const Problem problem = make_problem(lesson, trial, story_seed);
        EXPECT_EQ(problem.streamed != nullptr, trial.shape.k == 1031);
        const TrialResult result = judge.run(problem);
        EXPECT_TRUE(result.passed()) << trial_result_text(result, false);
    }
}

INSTANTIATE_TEST_SUITE_P(Each, DataFiles, on_each_backend<std::string>({"float", "double"}),
                         backend_and_case);

}  // namespace
}  // namespace clinic

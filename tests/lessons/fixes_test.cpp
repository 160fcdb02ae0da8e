// Every fix and every speed kernel is right, and every story holds together.
#include <algorithm>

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

// The story exits with 0 only if the bug showed and the solution passed all of its trials.
TEST_P(Lessons, StoryEndsWellOnAboutAScreen) {
    const ProcessResult story = Desk().run(given(), {"--backend", backend.name()});
    EXPECT_EQ(story.exit_status, 0) << story.out << story.err;
    EXPECT_TRUE(has(story.out, backend.description()));
    EXPECT_FALSE(has(story.out, "\033"));
    EXPECT_LE(std::count(story.out.begin(), story.out.end(), '\n'), 100) << story.out;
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

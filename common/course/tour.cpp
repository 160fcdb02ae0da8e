#include "course/tour.hpp"

#include "course/catalogue.hpp"
#include "judge/judge.hpp"
#include "support/format.hpp"

namespace clinic {
namespace {

std::string symptom(const TrialResult& result) {
    for (const Finding& finding : result.simulation.findings) {
        if (finding.severity == Severity::error) return finding.kind;
    }
    return name_of(result.fault);
}

}  // namespace

Glance glance_at(const Lesson& lesson, const Backend& backend) {
    const Judge solution(solution_of(lesson), backend);
    if (!lesson.has_bug()) {
        const TrialResult result =
            solution.run(make_problem(lesson, lesson.trials.front(), backend, story_seed));
        return {result.passed(), result.passed() ? "right" : symptom(result)};
    }
    const SourceResult bug = Judge(bug_of(lesson), backend).run_all(true);
    const TrialResult* failure = bug.first_failure();
    if (failure == nullptr) return {false, "the bug did not show"};
    const TrialResult fix = solution.run(failure->problem);
    return {fix.passed(),
            sformat("bug: {}; fix: {}", symptom(*failure), fix.passed() ? "right" : symptom(fix))};
}

}  // namespace clinic

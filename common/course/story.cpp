#include "course/story.hpp"

#include "course/assignment.hpp"
#include "course/speed_story.hpp"
#include "course/trial_text.hpp"
#include "report/text/diff.hpp"
#include "report/text/style.hpp"
#include "support/encoding.hpp"
#include "support/format.hpp"
#include "support/program.hpp"

namespace clinic {
namespace {

/// One telling of a story.
class Narrator {
public:
    Narrator(const Lesson& lesson, const Backend& backend, bool colour)
        : lesson_(lesson), backend_(backend), colour_(colour) {}

    /// Shows the lesson's own scenes. Returns the results of those that run the bug.
    std::vector<TrialResult> play_scenes() {
        std::vector<TrialResult> of_bug;
        for (const Scene& scene : lesson_.scenes) {
            TrialResult result = play(scene);
            if (scene.variant == "buggy") of_bug.push_back(std::move(result));
        }
        return of_bug;
    }

    TrialResult play(const Scene& scene) {
        return play(find_variant(lesson_, scene.variant), scene.lead,
                    make_problem(lesson_, scene.trial, backend_, story_seed));
    }

    TrialResult play(const Variant& variant, const std::string& lead, const Problem& problem) {
        say(lead);
        TrialResult result = Judge(variant, backend_).run(problem);
        const std::string text = trial_result_text(result, colour_);
        const bool unchanged = !result.passed() && text == last_text_;
        show(unchanged ? "    The result is the very same, and as wrong.\n" : text);
        last_text_ = text;
        if (!result.passed()) show_cause(result);
        return result;
    }

    void explain() const {
        say(lesson_.explanation);
        if (!lesson_.has_bug()) return;
        show('\n' + diff_between(bug_of(lesson_), solution_of(lesson_), 1, colour_));
    }

    /// A solution that passes needs no more than a line, and the run that the bug failed.
    void show_solution(const SourceResult& overall) const {
        const std::string label = overall.variant.label();
        if (!overall.correct() || overall.trials.size() == 1) {
            show(sformat("\n{}:\n{}", label, source_result_text(overall, backend_, colour_)));
            return;
        }
        const std::string passes = sformat("{} passes all {} trials, with no error finding.", label,
                                           overall.trials.size());
        const TrialResult* answer = answer_to_last_scene(overall);
        show('\n' + paint(passes, Ink::good, colour_));
        if (answer == nullptr) {
            show("\n");
            return;
        }
        show(" The last run again:\n" + trial_result_text(*answer, colour_));
        if (lesson_.afterword != nullptr)
            show(paragraph(lesson_.afterword(*answer), result_indent));
    }

    void conclude() {
        if (lesson_.limit) play(*lesson_.limit);
        if (!lesson_.moral.empty()) say(lesson_.moral);
        std::vector<std::string> steps;
        if (lesson_.has_bug()) {
            steps.push_back(
                sformat("Fix it yourself: {} practice {}", clinic_command(), lesson_.number()));
        } else if (predecessor_of(lesson_)) {
            steps.push_back(
                sformat("The change: {} {} --diff", clinic_command(), lesson_.number()));
        }
        if (!lesson_.has_bug() && !lesson_.task.empty()) {
            steps.push_back(
                sformat("Write it yourself: {} practice {}", clinic_command(), lesson_.number()));
        }
        for (const BlankPage& page : blank_pages()) {
            if (page.after != lesson_.number()) continue;
            steps.push_back(sformat("{}: {} practice {}", page.title, clinic_command(), page.name));
        }
        if (const Lesson* next = next_lesson(lesson_)) {
            steps.push_back(sformat("Next lesson: {} {}", clinic_command(), next->number()));
        }
        show("\n");
        for (const std::string& step : steps) show(step + '\n');
    }

    static void say(const std::string& text) { show('\n' + paragraph(text)); }

private:
    /// The explanation that follows takes the place of the finding's advice.
    void show_cause(TrialResult result) {
        for (Finding& finding : result.simulation.findings) finding.advice.clear();
        show(findings_text(result, backend_, 1, shown_, colour_));
    }

    [[nodiscard]] const TrialResult* answer_to_last_scene(const SourceResult& overall) const {
        if (!lesson_.has_bug()) return nullptr;
        const Trial& last = lesson_.scenes.back().trial;
        const Shape shape = backend_.gpu ? last.gpu_shape.value_or(last.shape) : last.shape;
        for (const TrialResult& result : overall.trials) {
            const Trial& trial = result.problem.trial;
            if (trial.label == last.label && trial.shape == shape) return &result;
        }
        return nullptr;
    }

    const Lesson& lesson_;
    const Backend& backend_;
    bool colour_;
    std::vector<Finding> shown_;
    std::string last_text_;
};

}  // namespace

std::string heading(const Lesson& lesson, const Backend& backend, bool colour) {
    const std::string reason =
        backend.obstacle.empty() ? ""
                                 : paragraph(sformat("The GPU is not used: {}.", backend.obstacle));
    return sformat("{}, on {}\n{}",
                   paint(sformat("Lesson {}: {}", lesson.name, lesson.title), Ink::strong, colour),
                   backend.description(), reason);
}

std::string diff_between(const Variant& before, const Variant& after, int context, bool colour) {
    const auto text_of = [](const Variant& variant) {
        const std::string folder = variant.is_own() ? "" : "lessons/" + variant.contract.name + "/";
        return NamedText{folder + variant.label(), read_text(variant.source)};
    };
    return unified_diff(text_of(before), text_of(after), context, colour);
}

StoryResult tell_story(const Lesson& lesson, const Backend& backend,
                       const std::optional<Problem>& own, bool colour) {
    Narrator narrator(lesson, backend, colour);
    show(heading(lesson, backend, colour));
    if (own && own->random) {
        const auto [m, n, k] = own->trial.shape;
        show(sformat("m = {0}, n = {1}, k = {2}: a is {0}×{2}, b is {2}×{1}, and c is {0}×{1}.\n",
                     m, n, k));
    }
    StoryResult story;
    std::vector<TrialResult> of_bug;
    if (!own) {
        Narrator::say(lesson.question);
        of_bug = narrator.play_scenes();
    } else if (lesson.has_bug()) {
        const std::string lead =
            sformat("buggy.cu on {}, {}:", own->trial.label, in_words(own->trial.shape));
        of_bug = {narrator.play(bug_of(lesson), lead, *own)};
    }
    if (lesson.has_bug()) story.bug = {bug_of(lesson), std::move(of_bug)};

    if (!own || (story.bug && !story.bug->correct())) {
        narrator.explain();
    } else if (story.bug) {
        Narrator::say(
            sformat("The bug does not show on these inputs. `{} {}` has some where it does.",
                    clinic_command(), lesson.number()));
    }

    const Judge judge(solution_of(lesson), backend);
    story.solution = own ? SourceResult{judge.variant(), {judge.run(*own)}} : judge.run_all();
    narrator.show_solution(story.solution);
    show_speed(judge, own, story.solution);
    if (!own) narrator.conclude();
    return story;
}

}  // namespace clinic

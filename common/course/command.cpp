#include "course/command.hpp"

#include <strings.h>

#include "course/catalogue.hpp"
#include "course/json_report.hpp"
#include "course/options.hpp"
#include "course/own_problem.hpp"
#include "course/recorded_run.hpp"
#include "course/score_text.hpp"
#include "course/speed_story.hpp"
#include "course/story.hpp"
#include "course/trial_text.hpp"
#include "harness/builder.hpp"
#include "harness/transport.hpp"
#include "report/figure/figure.hpp"
#include "report/text/style.hpp"
#include "report/text/trace_text.hpp"
#include "support/error.hpp"
#include "support/format.hpp"
#include "support/outputs.hpp"
#include "support/program.hpp"
#include "support/terminal.hpp"

namespace clinic {
namespace {

void guard_outputs_of(const LessonOptions& options, const std::optional<Variant>& variant) {
    std::vector<InputFiles> inputs = {{"the file of --a", {options.a}},
                                      {"the file of --b", {options.b}},
                                      {"the file of --input", {options.input}}};
    if (variant && variant->is_own()) inputs.push_back({"a source file", files_of(*variant)});
    guard_outputs(
        {{"--output", options.output}, {"--report", options.report}, {"--figure", options.figure}},
        inputs);
    if (!options.figure.empty()) check_figure_path(options.figure);
}

/// The lesson's own diff or, for a variant, the one from where the lesson starts to that source.
int show_diff(const Lesson& lesson, const std::optional<Variant>& variant, bool colour) {
    const std::optional<Variant> before = predecessor_of(lesson);
    if (!before) {
        show(sformat("Lesson {} has no bug and no step before it, so it has no diff.\n",
                     lesson.number()));
        return exit_right;
    }
    const bool to_variant = variant && variant->source != before->source;
    show(diff_between(*before, to_variant ? *variant : solution_of(lesson), 3, colour));
    return exit_right;
}

/// What a figure shows of a run that launched nothing: the matrices, untouched.
Trace without_launch(const Shape& shape) {
    Trace trace;
    trace.refused = true;
    trace.a = {"a", shape.m, shape.k, {}, 0};
    trace.b = {"b", shape.k, shape.n, {}, 0};
    trace.c = {"c", shape.m, shape.n, {}, 0};
    trace.patch_rows = shape.m / 64 + 1;
    trace.patch_cols = shape.n / 64 + 1;
    return trace;
}

std::vector<double> values_of(const Matrix& matrix) {
    std::vector<double> values;
    for (int row = 0; row < matrix.rows(); ++row) {
        for (int col = 0; col < matrix.cols(); ++col) values.push_back(matrix.at(row, col));
    }
    return values;
}

Panel panel_of(const std::string& label, const Transport& transport, const TrialResult& result,
               const std::optional<Trace>& trace) {
    const Trial& trial = result.problem.trial;
    Panel panel = {.label = label,
                   .trace = trace.value_or(without_launch(trial.shape)),
                   .note = as_sentence(result.remark),
                   .wrong = !result.passed(),
                   .trouble = trial.condition != Condition::normal,
                   .file = transport.readable_inputs(trial)};
    if (trial.printer != Printer::optional) panel.printed = result.printed;
    if (panel.trouble && result.c) panel.printed = values_of(*result.c);
    if (result.times) panel.timed_share = result.times->reported / result.times->actual;
    return panel;
}

bool is_svg(const std::filesystem::path& path) {
    return strcasecmp(path.extension().c_str(), ".svg") == 0;
}

/// One run of a lesson that judges something.
class Session {
public:
    Session(const Lesson& lesson, const LessonOptions& options,
            const std::optional<Variant>& variant, bool colour)
        : lesson_(lesson),
          options_(options),
          variant_(variant),
          colour_(colour),
          backend_(choose_backend(options.backend, lesson)),
          own_(own_problem(lesson, options, backend_, !variant || !variant->is_own())) {}

    int run() {
        const bool traces = options_.trace || !options_.figure.empty();
        const Trial& traced = lesson_.trials.at(lesson_.traced_trial);
        if (options_.cell && !own_) check_cell(*options_.cell, traced.shape.m, traced.shape.n);

        if (variant_) {
            judge_variant(*variant_, traces);
        } else if (traces) {
            trace_bug_and_fix();
        } else {
            result_ = tell_story(lesson_, backend_, own_, colour_);
        }
        write_files();
        const bool bug_hid = !own_ && !traces && result_.bug && result_.bug->correct();
        return result_.solution.correct() && !bug_hid ? exit_right : exit_wrong;
    }

private:
    void judge_variant(const Variant& variant, bool traces) {
        const Judge judge(variant, backend_);
        show(sformat("{}\n{}:\n", heading(lesson_, backend_, colour_), variant.label()));
        result_.solution = own_ ? SourceResult{variant, {judge.run(*own_)}} : judge.run_all();
        const SourceResult& overall = result_.solution;
        show(source_result_text(overall, backend_, colour_));
        if (traces) {
            trace(judge, own_ ? overall.trials.front()
                              : judge.run(problem_to_trace(overall.first_failure())));
        } else {
            show_speed(judge, own_, result_.solution);
        }
        const std::string remark = own_ ? "" : exercise_remark(judge, result_.solution, colour_);
        const bool right = overall.correct();
        const char* words = own_ ? "right on this one input" : "right";
        show('\n' +
             paint(sformat("{} is {}.", variant.label(), right ? words : "wrong"),
                   right ? Ink::good : Ink::bad, colour_) +
             '\n' + remark);
    }

    /// A figure has the bug, or the step before, beside the solution.
    void trace_bug_and_fix() {
        show(heading(lesson_, backend_, colour_));
        const std::optional<Variant> before = predecessor_of(lesson_);
        std::optional<SourceResult> bug;
        if (lesson_.has_bug() && !own_ && !options_.trace) {
            bug = Judge(bug_of(lesson_), Backend{}).run_all(true);
        }
        const Problem problem = problem_to_trace(bug ? bug->first_failure() : nullptr);
        if (before && lesson_.has_bug()) {
            result_.bug = judge_and_trace(*before, problem);
        } else if (before && !options_.trace) {
            judge_and_trace(*before, problem);
        }
        result_.solution = judge_and_trace(solution_of(lesson_), problem);
    }

    SourceResult judge_and_trace(const Variant& variant, const Problem& problem) {
        const Judge judge(variant, backend_);
        const TrialResult result = judge.run(problem);
        show(sformat("\n{}:\n{}", label_of(variant), trial_line(result, colour_)));
        trace(judge, result);
        return {variant, {result}};
    }

    [[nodiscard]] std::string label_of(const Variant& variant) const {
        if (lesson_.has_bug() || variant.is_own()) return variant.label();
        return sformat("{}/{}", variant.contract.name, variant.label());
    }

    /// The learner's trial; or the failure, if it can be traced; or the lesson's choice.
    [[nodiscard]] Problem problem_to_trace(const TrialResult* failure) const {
        if (own_) return *own_;
        if (draws_idea()) return make_problem(lesson_, pictured_trial(lesson_), story_seed);
        if (failure != nullptr) {
            const Trial& trial = failure->problem.trial;
            const Cell cell = options_.cell.value_or(Cell{});
            const bool has_threads = trial.condition == Condition::normal || !options_.trace;
            if (has_threads && failure->simulated == trial.shape && cell.row < trial.shape.m &&
                cell.col < trial.shape.n) {
                return failure->problem;
            }
        }
        return make_problem(lesson_, lesson_.trials.at(lesson_.traced_trial), story_seed);
    }

    /// A page to explore, and the figure of a `--trace`, are about cells in every lesson.
    [[nodiscard]] bool draws_idea() const {
        return lesson_.idea != Idea::cells && !options_.trace && is_svg(options_.figure);
    }

    void record(const Judge& judge, const TrialResult& result) {
        RecordedRun& run =
            runs_.emplace_back(record_run(judge.simulator(), result.problem, lesson_));
        run.label = label_of(judge.variant());
        run.first_row = first_row_of(result);
        if (lesson_.has_bug()) return;  // Its figure is about what is wrong.
        if (!result.passed() || (variant_ && !result_.solution.correct()))
            run.note = "This source is wrong. Add --trace ROW,COL to draw a cell instead.";
    }

    void trace(const Judge& judge, const TrialResult& result) {
        if (draws_idea()) return record(judge, result);
        TraceRequest request;
        request.cell = options_.cell;
        request.many_cells = !options_.cell || !options_.figure.empty();
        const std::optional<Trace> trace = judge.trace(result.problem, request);
        panels_.push_back(
            panel_of(label_of(judge.variant()), transport_of(lesson_.kind), result, trace));
        if (!options_.trace) return;
        show(backend_.gpu ? "\nOn the simulator:\n" : "\n");
        show(trace ? trace_text(*trace, options_.cell) : "No kernel was launched.\n");
    }

    void write_files() const {
        if (!options_.report.empty()) {
            replace_file(options_.report, json_report(result_.solution, result_.bug, backend_));
        }
        if (!options_.figure.empty()) {
            if (draws_idea()) {
                replace_file(options_.figure, idea_svg(lesson_.idea, lesson_.name, runs_));
            } else {
                write_figure(options_.figure, {lesson_.name, panels_, options_.cell});
            }
            show(sformat("\nThe figure is in {}.\n", options_.figure));
        }
        if (options_.output.empty()) return;
        const std::optional<Matrix>& c = result_.solution.trials.front().c;
        if (!c) {
            show(sformat("There is no result, so {} was not written.\n", options_.output));
            return;
        }
        const Transport& transport =
            options_.input.empty() ? transport_of(lesson_.kind) : file_transport();
        replace_file(options_.output, transport.file_text(*c));
    }

    const Lesson& lesson_;
    const LessonOptions& options_;
    std::optional<Variant> variant_;
    bool colour_;
    Backend backend_;
    std::optional<Problem> own_;
    StoryResult result_;
    std::vector<Panel> panels_;
    std::vector<RecordedRun> runs_;
};

}  // namespace

int run_lesson(const Lesson& lesson, const std::vector<std::string>& arguments) {
    const std::optional<LessonOptions> options = parse_options(lesson, arguments);
    if (!options) return exit_right;
    const bool colour = use_colour(stdout);
    std::optional<Variant> variant;
    if (!options->variant.empty()) variant = find_variant(lesson, options->variant);
    if (options->diff) return show_diff(lesson, variant, colour);
    guard_outputs_of(*options, variant);
    return Session(lesson, *options, variant, colour).run();
}

int lesson_main(const char* name, int argc, char** argv) {
    return guarded_main(name, [&] {
        return run_lesson(find_lesson(name), {argv + 1, argv + argc});
    });
}

}  // namespace clinic

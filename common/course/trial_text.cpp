#include "course/trial_text.hpp"

#include <algorithm>

#include "bench/results.hpp"
#include "course/catalogue.hpp"
#include "course/matrix_text.hpp"
#include "harness/limits.hpp"
#include "report/text/finding_text.hpp"
#include "report/text/style.hpp"
#include "support/format.hpp"
#include "support/program.hpp"
#include "support/text.hpp"

namespace clinic {
namespace {

/// The simulator's clock is made up, so only a GPU's times are turned into speeds.
std::string times_text(const TrialResult& result, const Times& times) {
    if (!times.simulated) {
        const double operations = 2 * multiply_adds(result.problem.trial.shape);
        return sformat(
            "The launch took {:.3g} ms, which is {:.4g} TFLOP/s. time_launch says {:.3g} "
            "ms, which is {:.4g} TFLOP/s.",
            times.actual, operations / times.actual / 1e9, times.reported,
            operations / times.reported / 1e9);
    }
    // A host's clock that waits for nothing reads a little differently on every run.
    const bool instant = times.reported < 1 && times.actual > 5;
    return sformat(
        "The launch took {:.3g} ms by the simulator's made-up clock, which says nothing "
        "about a GPU's speed. time_launch says {} ms.",
        times.actual, instant ? "less than 1" : sformat("{:.3g}", times.reported));
}

std::string right_result_text(const TrialResult& result) {
    std::string picture = picture_of(*result.c);
    if (!picture.empty()) return picture;
    const std::size_t checked = result.comparison.checked;
    return paragraph(sformat("All {} cells{} are right.", checked,
                             checked < result.c->size() ? " that were checked" : ""),
                     result_indent);
}

std::string result_text(const TrialResult& result, bool colour) {
    if (result.fault == Fault::wrong_text && !result.printed.empty() &&
        result.printed.size() <= 20) {
        std::string line;
        for (const double number : result.printed) line += sformat("{:g} ", number);
        line.pop_back();
        return paragraph(line, result_indent);
    }
    if (!result.c || result.fault == Fault::on_the_host) return "";
    if (!result.comparison.right()) return picture_of_wrong_result(result, colour);
    return right_result_text(result);
}

/// What the learner's own printf calls said.
std::string output_text(const TrialResult& result) {
    constexpr std::size_t most_lines = 12;
    const std::vector<std::string_view> lines = split_lines(result.output);
    if (lines.empty() || (lines.size() == 1 && result.remark.find(lines[0]) != std::string::npos)) {
        return "";
    }
    std::string text = "\nThe program printed:\n";
    for (std::size_t i = 0; i < std::min(lines.size(), most_lines); ++i) {
        text += sformat("{}{}\n", result_indent, lines[i].substr(0, 200));
    }
    if (lines.size() <= most_lines) return text;
    return text + sformat("{}and {}\n", result_indent,
                          counted(std::ssize(lines) - most_lines, "more line"));
}

/// The command that runs a random trial again with the same numbers.
std::string repeat_text(const SourceResult& overall, const TrialResult& result) {
    const Problem& problem = result.problem;
    const Lesson& lesson = lesson_of(overall.variant);
    const Trial& trial = problem.trial;
    // No option sets a condition, a printer or the simulated card.
    const bool repeatable = problem.random && trial.condition == Condition::normal &&
                            trial.printer != Printer::list &&
                            trial.multiprocessors == Trial{}.multiprocessors;
    if (!repeatable || !overall.variant.is_own() || overall.trials.size() == 1) return "";
    return sformat("\nTo repeat it: {} {} --variant {} --size {} --seed {}{}\n", clinic_command(),
                   lesson.number(), quoted_for_shell(overall.variant.label()),
                   bench::size_text(trial.shape), problem.seed,
                   trial.type ? sformat(" --type {}", type_name(*trial.type)) : "");
}

std::string trial_name(const Trial& trial) {
    if (trial.condition != Condition::normal) return trial.label;
    return sformat("{}, {}", trial.label, in_words(trial.shape));
}

}  // namespace

std::string trial_line(const TrialResult& result, bool colour) {
    const std::string name = trial_name(result.problem.trial);
    if (result.passed()) return sformat("  {}  {}\n", paint("pass", Ink::good, colour), name);
    return sformat("  {}  {}: {}\n", paint("FAIL", Ink::bad, colour), name, name_of(result.fault));
}

std::string trial_result_text(const TrialResult& result, bool colour) {
    std::string text = result_text(result, colour);
    std::string remark = result.remark;
    if (result.fault == Fault::broke_a_rule && remark.empty()) {
        remark = "that is luck: the program breaks a rule, so another run or GPU may differ";
    }
    text += paragraph(as_sentence(remark), result_indent);
    if (result.times) text += paragraph(times_text(result, *result.times), result_indent);
    return text;
}

std::string findings_text(const TrialResult& result, const Backend& backend, std::size_t most,
                          std::vector<Finding>& shown, bool colour) {
    std::string text;
    for (const Finding& finding : result.simulation.findings) {
        const bool known = std::any_of(shown.begin(), shown.end(), [&](const Finding& other) {
            return other.kind == finding.kind && other.source == finding.source;
        });
        if (finding.severity == Severity::note || known || most == 0) continue;
        text += to_text(finding, colour);
        shown.push_back(finding);
        --most;
    }
    if (text.empty()) return "";
    if (!backend.gpu) return '\n' + text;
    const bool smaller = result.simulated != result.problem.trial.shape;
    return sformat("\nThe simulator, on {}, finds:\n{}",
                   smaller ? in_words(result.simulated) : "the same inputs", text);
}

std::string source_result_text(const SourceResult& overall, const Backend& backend, bool colour) {
    constexpr std::size_t most_findings = 4;
    std::string text;
    for (const TrialResult& result : overall.trials) text += trial_line(result, colour);
    const TrialResult* failure = overall.first_failure();
    const TrialResult& chosen = failure != nullptr ? *failure : overall.trials.front();
    if (failure != nullptr && overall.trials.size() > 1) {
        text += sformat("\nThe first failure ({}):\n", trial_name(chosen.problem.trial));
    }
    if (failure != nullptr || overall.trials.size() == 1 || chosen.times) {
        text += trial_result_text(chosen, colour);
    }
    std::vector<Finding> shown;
    text += findings_text(chosen, backend, most_findings, shown, colour);
    const auto explains = [](const TrialResult& result) {
        return has_error(result.simulation.findings);
    };
    const auto explained = std::ranges::find_if(overall.trials, explains);
    if (chosen.unexplained() && explained != overall.trials.end()) {
        text += sformat("\nAnother trial ({}) shows more:{}", trial_name(explained->problem.trial),
                        findings_text(*explained, backend, most_findings, shown, colour));
    }
    if (failure != nullptr || overall.trials.size() == 1) text += output_text(chosen);
    if (failure != nullptr) text += repeat_text(overall, chosen);
    return text;
}

}  // namespace clinic

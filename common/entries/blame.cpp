#include "entries/blame.hpp"

#include <algorithm>
#include <iterator>

#include "entries/launch_guesses.hpp"
#include "report/text/style.hpp"
#include "support/format.hpp"

namespace clinic {
namespace {

/// Our own launch stands on no line of the learner's, so its findings go to the function's.
std::vector<Finding> errors_of(const TestSubject& subject, const Attempt& attempt) {
    std::vector<Finding> errors;
    for (Finding finding : attempt.run.result.findings) {
        if (finding.severity != Severity::error || finding.kind == "nvcc-refuses") continue;
        if (finding.line == 0) {
            finding.file = subject.function.place.file;
            finding.line = subject.function.place.line;
            finding.source = subject.function.place.source;
        }
        errors.push_back(std::move(finding));
    }
    return errors;
}

Attempt replayed(const TestSubject& subject, const Task& task,
                 const std::optional<ProductSpec>& spec) {
    SimulationRequest request = quick_request();
    request.judge_products = true;
    request.may_sample = true;
    request.spec = spec;
    return attempt(subject, task, request);
}

}  // namespace

SizeRule rule_of(const TestSubject& subject, const std::vector<Attempt>& attempts) {
    std::vector<Shape> passed;
    std::vector<Shape> failed;
    for (const Attempt& attempt : attempts) {
        if (attempt.possible) (attempt.passed() ? passed : failed).push_back(attempt.shape);
    }
    const Usage& usage = attempts.front().usage;
    std::string free;
    for (const char role : usage.roles) {
        if (usage.ties.find(role) < 3 && role != '1' && free.find(role) == std::string::npos)
            free += role;
    }
    SizeRule rule = infer_rule(passed, failed, free, subject.uses_tensor_cores(),
                               [&](char letter) { return size_name(subject, usage, letter); });
    if (usage.only) rule.text = "at the sizes that its constants give";
    if (failed.empty() && passed.size() < attempts.size())
        rule.text += " that this launch can cover";
    return rule;
}

std::vector<Attempt> failures_in(const std::vector<Attempt>& attempts) {
    std::vector<Attempt> failures;
    std::ranges::copy_if(attempts, std::back_inserter(failures), &Attempt::failed);
    return failures;
}

std::vector<Finding> errors_behind(const TestSubject& subject,
                                   const std::vector<Attempt>& failures) {
    const Attempt& first = failures.front();
    if (first.has_error()) return errors_of(subject, first);
    // The smallest shapes may have too few cells to show a pattern.
    constexpr std::size_t most_replays = 6;
    for (std::size_t i = 0; i < std::min(failures.size(), most_replays); ++i) {
        const Attempt& failure = failures[i];
        std::vector<Finding> errors = errors_of(
            subject, replayed(subject, failure, spec_for(subject, failure.usage, failure.shape)));
        if (errors.empty()) continue;
        if (i > 0)
            errors.front().details.push_back("that is on " +
                                             shape_text(subject, failure.usage, failure.shape));
        return errors;
    }
    Finding finding = subject.function.place;
    finding.kind = "wrong-product";
    finding.message = sformat("{} does not give the product", subject.entry.name);
    finding.advice = "add --trace to that command, to see which terms a cell is made of";
    return {finding};
}

bool works_like_a_product(const TestSubject& subject, const Attempt& attempt) {
    // Registers and wide loads let one load serve at most some 32 terms.
    const double least = std::max(3.0, static_cast<double>(attempt.shape.k) / 32);
    std::int64_t cells = attempt.written;
    // After a fault nothing comes back.
    if (cells == 0 && attempt.has_error("out-of-bounds") && !attempt.run.result.launches.empty())
        cells = attempt.run.result.launches.back().global_stores + attempt.shape.m;
    // On tensor cores it serves hundreds.
    if (subject.uses_tensor_cores()) return cells > 0;
    return cells >= attempt.shape.m && attempt.loads() >= least * static_cast<double>(cells);
}

std::string doubt_about(const TestSubject& subject, const Attempt& closest) {
    if (closest.refused()) {
        const std::vector<Finding> errors = errors_of(subject, closest);
        if (errors.empty()) return "it turned down every call that was tried";
        return sformat("it turned down every call that was tried: at line {}, {}",
                       errors.front().line, errors.front().message);
    }
    for (const Parameter& parameter : subject.entry.parameters) {
        if (parameter.kind == ParameterKind::handle && closest.written == 0)
            return sformat("it needs a real {}: call it from a main", parameter.name);
    }
    // None of the pointers that it was given is null.
    const auto meets_null = [](const Finding& error) {
        return error.message.find("null pointer") != std::string::npos;
    };
    if (std::ranges::any_of(errors_of(subject, closest), meets_null) &&
        !subject.function.uses({"cudaMalloc", "cudaMallocManaged"}))
        return "it uses memory that it does not allocate: call it from a main, after whatever does";
    const ElementType inputs = type_of(subject, closest.usage, 'a');
    if (subject.uses_tensor_cores() && is_integer(inputs) && element_size(inputs) > 1)
        return "its inputs are packed into larger integers: call it from a main";
    if (!closest.run.result.left_out.empty() && !closest.has_error())
        return "its sizes are too large to simulate: make them parameters";
    if (closest.usage.only &&
        (closest.read_outside() || closest.wrote_outside() || closest.missed > 0))
        return "it takes no sizes, and its constants do not tell them: make them parameters";
    if (!subject.given.block.empty() && closest.has_error("launch")) return "";
    if (subject.function.is_kernel && !subject.given.is_complete()) {
        const bool block_may_be_to_blame =
            subject.given.block.empty() && threads_cooperate(subject) &&
            (closest.has_error("uninitialized") ||
             (closest.has_error("out-of-bounds") && !closest.read_outside()));
        if (closest.missed > 0 || closest.wrote_outside() || block_may_be_to_blame ||
            !works_like_a_product(subject, closest))
            return "no launch that was tried suits it: give its own, as in "
                   "--block '16, 16' --grid '(N + 15) / 16, (M + 15) / 16'";
    } else if (!works_like_a_product(subject, closest) &&
               !closest.has_error("launch timeout wrong-space copy lifetime")) {
        return "no way of calling it that was tried gives a product";
    }
    // Wrong numbers alone may be meant: a product with an activation or a bias on top.
    if (closest.has_error() || (closest.spoilt == 0 && closest.missed > 0)) return "";
    if (replayed(subject, closest, std::nullopt).has_error()) return "";
    return sformat("it breaks no rule, but its result is not the plain product: on {}, {}",
                   in_words(closest.shape), closest.explanation);
}

std::string repeating(const std::string& command, const TestSubject& subject,
                      const Attempt& attempt) {
    const auto [m, n, k] = attempt.shape;
    std::string text = sformat("{} --entry {} --size {}x{}x{}", command,
                               quoted_for_shell(subject.entry.name), m, n, k);
    if (!subject.given.grid.empty()) text += " --grid " + quoted_for_shell(subject.given.grid);
    const std::string block = attempt.usage.launch.value_or(LaunchText{}).block;
    // A program's own block is not among those that would be guessed.
    if (!subject.given.block.empty() ||
        (subject.entry.geometry && block.find('$') == std::string::npos))
        text += " --block " + quoted_for_shell(block);
    return text;
}

}  // namespace clinic

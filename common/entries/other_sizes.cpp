#include "entries/other_sizes.hpp"

#include <algorithm>

#include "entries/blame.hpp"
#include "entries/roles.hpp"
#include "entries/survey.hpp"
#include "harness/backend.hpp"
#include "support/error.hpp"
#include "support/format.hpp"

namespace clinic {
namespace {

constexpr double work_for_all_kernels = 1.6e7;

std::optional<Finding> other_sizes_of(TestSubject& subject, const std::string& command) {
    const std::optional<Fit> square = fit_square(subject);
    if (!square || !square->closest.passed() || square->closest.usage.only) return std::nullopt;
    const Fit fit = fit_sizes(subject, *square);
    const std::vector<Attempt> attempts = survey(subject, fit, Breadth::brief);
    const std::vector<Attempt> failures = failures_in(attempts);
    // A kernel that is right on one size alone has that size among its constants.
    if (failures.empty() || std::ranges::count_if(attempts, &Attempt::passed) < 2)
        return std::nullopt;

    const SizeRule rule = rule_of(subject, attempts);
    const SizeRule tiles = rule.text.starts_with("only when") ? rule : SizeRule{"", tile_of(fit)};
    std::vector<Attempt> hidden = failures;
    std::erase_if(hidden, [&](const Attempt& failure) {
        const auto [m, n, k] = failure.shape;
        return failure.refused() || !tiles.suits_tiles(failure.shape) || (m == n && n == k);
    });
    Finding finding = subject.function.place;
    if (hidden.empty()) {
        if (rule.multiples == Shape{1, 1, 1}) return std::nullopt;
        finding.severity = Severity::note;
        finding.source.clear();
        finding.message = sformat("{} is right {}", subject.entry.name, rule.text);
    } else {
        const Attempt& first = hidden.front();
        finding = errors_behind(subject, hidden).front();
        finding.severity = Severity::warning;
        finding.details = {"there, " + finding.message, "it is right " + rule.text,
                           "to repeat it: " + repeating(command, subject, first)};
        finding.message =
            sformat("{} is right at this program's sizes, but wrong on {}", subject.entry.name,
                    shape_text(subject, first.usage, first.shape));
    }
    finding.kind = "other-sizes";
    return finding;
}

}  // namespace

std::filesystem::path startup_hook_object() {
    return Backend{}.workers() / "startup_hook.o";
}

std::vector<Finding> try_other_sizes(const sim::Build& build, const std::filesystem::path& program,
                                     const std::vector<Entry>& entries,
                                     const std::string& command) {
    std::vector<Entry> callable = entries;
    std::erase_if(callable, [](const Entry& entry) {
        return !why_not_callable(entry).empty() ||
               std::ranges::count(entry.parameters, ParameterKind::integer, &Parameter::kind) == 0;
    });
    std::vector<Finding> findings;
    double work_left = work_for_all_kernels;
    sim::Build one = build;
    for (const std::filesystem::path& source : build.sources) {
        if (callable.empty()) break;
        one.sources = {source};
        for (const sim::DefinedFunction& function : sim::read_contents(one).functions) {
            const auto entry = std::ranges::find_if(callable, [&](const Entry& launch) {
                return function.is_kernel && bare_name(launch.name) == bare_name(function.name);
            });
            if (entry == callable.end()) continue;
            std::optional<TestSubject> subject = subject_of(function, *entry, program);
            callable.erase(entry);
            if (!subject) continue;
            subject->work_left = work_left;
            try {
                if (const auto finding = other_sizes_of(*subject, command))
                    findings.push_back(*finding);
            } catch (const OutOfWork&) {
                return findings;
            } catch (const CannotRun&) {
                continue;
            }
            work_left = subject->work_left;
        }
    }
    return findings;
}

}  // namespace clinic

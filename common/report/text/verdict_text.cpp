#include "report/text/verdict_text.hpp"

#include <algorithm>

#include "report/text/style.hpp"
#include "support/format.hpp"

namespace clinic {
namespace {

/// For a learner who came with a failure, and is told that the kernel is right.
constexpr std::string_view advice_on_a_function =
    "If your own program still fails with it, the fault is in how it is called there, or in the "
    "comparison: check the whole program.";
constexpr std::string_view advice_on_a_program =
    "If your own comparison still fails, the fault is the host's: in its reference loop, in how it "
    "stores the matrices, or in its tolerance. A GPU's last digits will differ from a CPU's, so "
    "never compare floats with == or !=.";

std::string coverage_text(const KernelResult& kernel) {
    const char* others =
        kernel.by_witnesses ? "a few threads of each other block" : "all the others";
    if (kernel.in_part)
        return sformat("some cells of {} of its {} were checked, and where {} go",
                       kernel.blocks_checked, counted(kernel.blocks, "block"), others);
    if (kernel.blocks_checked < kernel.blocks)
        return sformat("{} of its {} blocks were checked, and where {} write",
                       kernel.blocks_checked, kernel.blocks, others);
    return kernel.blocks == 1 ? "its one block was checked"
                              : sformat("all its {} blocks were checked", kernel.blocks);
}

/// What the checker chose, for a function that it called by itself.
std::string trial_text(const KernelResult& kernel) {
    std::string text;
    if (!kernel.rule.empty()) text += sformat("      | it is right {}\n", kernel.rule);
    if (kernel.shapes > 1)
        text += sformat("      | {} shapes were tried, with every block checked\n", kernel.shapes);
    if (!kernel.call.empty()) text += sformat("      | {}\n", kernel.call);
    return text;
}

std::string verdict_line(const KernelResult& kernel, bool colour) {
    if (kernel.verdict == Verdict::wrong)
        return sformat("{}: {}: see the error above\n", kernel.name,
                       paint("wrong", Ink::bad, colour));
    if (kernel.verdict != Verdict::right)
        return sformat("{}: {}: {}\n", kernel.name, paint("not judged", Ink::strong, colour),
                       kernel.text);
    const std::size_t clause = std::min(kernel.text.find("; "), kernel.text.size());
    std::string text = sformat("{}: {}: it computes {}\n", kernel.name,
                               paint("right", Ink::good, colour), kernel.text.substr(0, clause));
    if (clause < kernel.text.size())
        text += sformat("      | {}\n", kernel.text.substr(clause + 2));
    if (kernel.blocks == 0 || kernel.shapes > 1) return text;
    return text + sformat("      | {}\n", coverage_text(kernel));
}

}  // namespace

std::string verdicts_text(const SimulationResult& result, bool colour) {
    std::string text;
    for (const std::string& omission : result.left_out) text += omission + '\n';
    if (!text.empty()) {
        text += paragraph(
                    "The program went on without that work, so its numbers were no longer its own, "
                    "and nothing that it printed or wrote afterwards was kept. --full leaves "
                    "nothing out.") +
                '\n';
    }
    for (const KernelResult& kernel : result.kernels)
        text += verdict_line(kernel, colour) + trial_text(kernel);
    const auto has = [&](Verdict verdict) {
        return std::ranges::count(result.kernels, verdict, &KernelResult::verdict) > 0;
    };
    if (has(Verdict::right) && !has(Verdict::unjudged) && !has_error(result.findings)) {
        const bool called = std::ranges::any_of(
            result.kernels, [](const KernelResult& kernel) { return !kernel.call.empty(); });
        text += paragraph(called ? advice_on_a_function : advice_on_a_program);
    }
    return text;
}

}  // namespace clinic

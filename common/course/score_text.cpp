#include "course/score_text.hpp"

#include "course/assignment.hpp"
#include "course/catalogue.hpp"
#include "course/trial_text.hpp"
#include "report/text/columns.hpp"
#include "report/text/style.hpp"
#include "support/encoding.hpp"
#include "support/format.hpp"
#include "support/program.hpp"
#include "support/text.hpp"

namespace clinic {
namespace {

namespace fs = std::filesystem;

/// Three digits and no exponent; more, if a miss would otherwise look like its target.
std::string value_text(const Count& count) {
    if (count.value >= 100) return sformat("{:.0f}", count.value);
    const std::string text = sformat("{:.3g}", count.value);
    const bool misleads = !count.met() && text == sformat("{:.3g}", count.target.bound);
    return misleads ? sformat("{:.6g}", count.value) : text;
}

std::string bound_text(const Target& target) {
    return sformat("at {} {:g}", info_of(target.measure).more_is_better ? "least" : "most",
                   target.bound);
}

std::string table_text(const Score& score, bool colour) {
    const auto mark = [&](bool met) {
        return met ? paint("met", Ink::good, colour) : paint("MISSED", Ink::bad, colour);
    };
    std::vector<Row> rows = {{"", "yours", "target"}};
    for (const Count& count : score.counts) {
        rows.push_back({info_of(count.target.measure).words, value_text(count),
                        bound_text(count.target), mark(count.met())});
    }
    if (score.nvcc && score.nvcc->resources) {
        const Resources& taken = *score.nvcc->resources;
        rows.push_back({"bytes spilled per thread", std::to_string(taken.spilled_bytes), "none",
                        mark(!score.spills())});
        rows.push_back({"registers per thread", std::to_string(taken.registers)});
        rows.push_back({sformat("occupancy: warps that fit, of an H100's {}", most_warps),
                        std::to_string(taken.warps)});
    }
    return in_columns(rows, "lrl");
}

std::string miss_text(const Count& count, const fs::path& source) {
    const MeasureInfo info = info_of(count.target.measure);
    std::string text = sformat("\n{}{}: {}: {}, and should be {}\n", source.string(),
                               count.line > 0 ? sformat(":{}", count.line) : "", info.words,
                               value_text(count), bound_text(count.target));
    const std::string code = read_text(source);
    const std::vector<std::string_view> lines = split_lines(code);
    if (count.line > 0 && count.line <= std::ssize(lines)) {
        text += sformat("{:5} | {}\n      | this line costs the most\n", count.line,
                        lines[count.line - 1]);
    }
    for (const std::string& note : count.notes) text += sformat("      | {}\n", note);
    return text + paragraph(info.meaning, "        ");
}

std::string nvcc_text(const Score& score, const fs::path& source) {
    if (!score.nvcc) return "";
    if (!score.nvcc->resources) {
        return '\n' + paragraph(sformat("Registers, spills and occupancy were not checked: {}.",
                                        score.nvcc->obstacle));
    }
    if (!score.spills()) return "";
    return sformat("\n{}: the kernel spills {} bytes for each thread\n", source.string(),
                   score.nvcc->resources->spilled_bytes) +
           paragraph(
               "nvcc keeps them in local memory, which lies in global memory. A thread has at most "
               "255 registers and a block 65536, and __launch_bounds__(THREADS, 1) lets nvcc use "
               "them all. An array gets registers only if every index is a constant once its loops "
               "are unrolled. The arguments of a printf count here too.",
               "        ");
}

}  // namespace

std::string score_text(const Score& score, const fs::path& source, bool colour) {
    std::string text =
        sformat("\nCounted on {}:\n{}", in_words(score.shape), table_text(score, colour));
    for (const Count& count : score.counts) {
        if (!count.met()) text += miss_text(count, source);
    }
    return text + nvcc_text(score, source);
}

std::string exercise_remark(const Judge& judge, SourceResult& overall, bool colour) {
    const Variant& variant = judge.variant();
    const Assignment* exercise = yardstick_for(lesson_of(variant));
    if (exercise == nullptr || !variant.is_own() || !overall.correct()) return "";
    const std::optional<Score> counts = score(judge, exercise->goal, overall);
    if (!counts) return source_result_text({variant, {overall.trials.back()}}, Backend{}, colour);
    if (counts->met()) return sformat("It also reaches the counts of exercise {}.\n", exercise->id);

    std::string text = sformat("But it misses the counts of exercise {}:\n", exercise->id);
    for (const Count& count : counts->counts) {
        if (count.met()) continue;
        text += sformat("  {}: {}, and should be {}\n", info_of(count.target.measure).words,
                        value_text(count), bound_text(count.target));
    }
    if (counts->spills()) text += "  nvcc spills its registers to memory\n";
    return text +
           sformat("To work on that, with hints: {} practice {}\n", clinic_command(), exercise->id);
}

}  // namespace clinic

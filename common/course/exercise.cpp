#include "course/exercise.hpp"

#include <algorithm>
#include <array>

#include "harness/parallel.hpp"
#include "judge/judge.hpp"
#include "report/text/style.hpp"
#include "support/encoding.hpp"
#include "support/format.hpp"
#include "support/program.hpp"

namespace clinic {

namespace fs = std::filesystem;

const char* name_of(ExerciseProgress progress) {
    constexpr std::array names = {"missing", "refused", "wrong", "slow", "solved"};
    return names.at(static_cast<std::size_t>(progress));
}

std::string where_the_answer_is(const Assignment& assignment) {
    if (assignment.has_gaps()) {
        return assignment.solution.lexically_relative(prefix() / "share/clinic");
    }
    return sformat("{} {} --diff", clinic_command(), assignment.id);
}

Exercise::Exercise(const Assignment& assignment, const fs::path& folder)
    : assignment_(&assignment),
      result_{{assignment.contract, "", folder / (assignment.name + ".cu")}, {}} {}

bool Exercise::start() {
    std::error_code ignored;
    if (fs::exists(fs::symlink_status(file(), ignored))) return false;
    // The task goes at the end, so that the lines have the numbers that the lesson shows.
    const std::string text = sformat("{}\n{}", read_text(assignment_->start),
                                     paragraph("Your task: " + assignment_->task, "// "));
    const bool created = create_file(file(), text);
    judge();
    return created;
}

void Exercise::judge() {
    result_.trials.clear();
    counts_.reset();
    refusal_.reset();
    text_judged_ = text_now();
    std::error_code ignored;
    if (!fs::exists(fs::symlink_status(file(), ignored))) return;
    try {
        const Judge judge(result_.variant, Backend{});
        result_ = judge.run_all(true);
        counts_ = score(judge, assignment_->goal, result_);
    } catch (const BadInput& error) {
        refusal_ = {error.what(), exit_bad_input};
    } catch (const CannotRun& error) {
        refusal_ = {error.what(), exit_cannot_run};
    }
}

ExerciseProgress Exercise::progress() const {
    if (refusal_) return ExerciseProgress::refused;
    if (result_.trials.empty()) return ExerciseProgress::missing;
    if (!result_.correct()) return ExerciseProgress::wrong;
    return counts_ && !counts_->met() ? ExerciseProgress::slow : ExerciseProgress::solved;
}

bool Exercise::untouched() const {
    return text_judged_ && text_judged_->starts_with(read_text(assignment_->start));
}

fs::path Exercise::hints_file() const {
    return fs::path(file()).replace_extension(".hints.txt");
}

std::string Exercise::hints_kept() const {
    std::error_code ignored;
    return fs::is_regular_file(hints_file(), ignored) ? read_text(hints_file()) : "";
}

int Exercise::hints_given() const {
    const std::string kept = hints_kept();
    int given = 0;
    while (kept.find(sformat("Hint {} of ", given + 1)) != std::string::npos) ++given;
    return given;
}

std::string Exercise::next_hint() const {
    std::string kept = hints_kept();
    if (!kept.empty() && !kept.ends_with('\n')) kept += '\n';
    const std::vector<std::string>& hints = assignment_->hints;
    std::string text;
    for (std::size_t i = 0; i < hints.size(); ++i) {
        const std::string start = sformat("Hint {} of ", i + 1);
        const std::string hint = paragraph(sformat("{}{}: {}", start, hints.size(), hints[i]));
        text += hint;
        if (kept.find(start) != std::string::npos) continue;
        replace_file(hints_file(), kept + hint);
        if (i + 1 < hints.size()) return text + "Ask again for the next one.\n";
    }
    return text +
           sformat("That was the last. To see the answer: {}\n", where_the_answer_is(*assignment_));
}

std::optional<std::string> Exercise::text_now() const {
    try {
        return read_file(file());
    } catch (const BadInput&) {
        return std::nullopt;
    }
}

int count_solved(const std::vector<Exercise>& exercises) {
    return static_cast<int>(std::ranges::count_if(exercises, &Exercise::solved));
}

void judge_side_by_side(std::vector<Exercise>& exercises) {
    in_parallel(exercises.size(), [&](std::size_t i) { exercises[i].judge(); });
}

}  // namespace clinic

#include "course/practice.hpp"

#include <unistd.h>

#include <algorithm>
#include <iterator>
#include <map>

#include "course/catalogue.hpp"
#include "course/exercise.hpp"
#include "course/json_report.hpp"
#include "course/score_text.hpp"
#include "course/trial_text.hpp"
#include "harness/builder.hpp"
#include "report/text/columns.hpp"
#include "report/text/style.hpp"
#include "support/error.hpp"
#include "support/format.hpp"
#include "support/outputs.hpp"
#include "support/program.hpp"
#include "support/terminal.hpp"

namespace clinic {
namespace {

namespace fs = std::filesystem;

/// The one exercise that was named, or else those of the set.
std::vector<Exercise> chosen_exercises(const PracticeOptions& options) {
    const auto is_in = [](const Assignment& assignment, const std::string& set) {
        return set == "all" || set == assignment.set;
    };
    if (!options.lesson.empty()) {
        const Assignment& named = find_assignment(options.lesson);
        if (options.set.empty() || is_in(named, options.set)) return {{named, options.dir}};
        throw BadInput(sformat("exercise {} is in the set {}, not {}: leave --set out", named.id,
                               named.set, options.set));
    }
    std::vector<Exercise> exercises;
    for (const Assignment& assignment : assignments()) {
        if (!is_in(assignment, options.set.empty() ? "bugs" : options.set)) continue;
        exercises.emplace_back(assignment, options.dir);
    }
    return exercises;
}

/// The files of all exercises, and the report's own if it holds other work in the learner's folder.
std::vector<fs::path> learners_files(const PracticeOptions& options) {
    std::vector<fs::path> files;
    for (const Assignment& assignment : assignments()) {
        const Exercise exercise(assignment, options.dir);
        files.push_back(exercise.hints_file());
        std::ranges::copy(files_of({assignment.contract, "", exercise.file()}),
                          std::back_inserter(files));
    }
    std::error_code ignored;
    const fs::path target = fs::weakly_canonical(fs::absolute(options.report), ignored);
    const fs::path within =
        target.lexically_relative(fs::weakly_canonical(fs::absolute(options.dir), ignored));
    if (!within.empty() && *within.begin() != ".." && fs::is_regular_file(target, ignored)) {
        const std::string text = read_file(target);
        if (!text.empty() && !is_practice_report(text)) files.push_back(target);
    }
    return files;
}

/// Judges the folder as it is, and adds nothing to it.
int write_report(const PracticeOptions& options, std::vector<Exercise>& exercises) {
    if (options.watch || options.hint) {
        throw BadInput("--report only judges the files, so it has no --watch or --hint");
    }
    guard_outputs({{"--report", options.report}}, {{"a learner's file", learners_files(options)}});
    judge_side_by_side(exercises);
    replace_file(options.report, json_report(options.dir, exercises));

    std::vector<Row> rows;
    rows.reserve(exercises.size());
    for (const Exercise& exercise : exercises) {
        rows.push_back({exercise.assignment().name, name_of(exercise.progress())});
    }
    const int solved = count_solved(exercises);
    show(sformat("Solved {} of {} in {}{}:\n{}", solved, exercises.size(), options.dir.string(),
                 fs::exists(options.dir) ? "" : ", which does not exist", in_columns(rows, "l")));
    return solved == std::ssize(exercises) ? exit_right : exit_wrong;
}

/// One run of `clinic practice`, for the learner.
class Practice {
public:
    Practice(const PracticeOptions& options, std::vector<Exercise> exercises)
        : options_(options), exercises_(std::move(exercises)) {}

    int run() {
        judge_side_by_side(exercises_);
        Exercise* exercise = present();
        if (exercise != nullptr && options_.hint) show('\n' + exercise->next_hint());
        while (exercise != nullptr && options_.watch) {
            show(sformat("\nWatching {}. Save it to have it judged again; Ctrl-C stops.\n",
                         exercise->file().string()));
            wait_for_change(*exercise);
            show(is_terminal(stdout) ? "\033[H\033[2J" : "\n");
            exercise->judge();
            if (exercise->solved() && exercises_.size() > 1) show_solved(*exercise);
            exercise = present();
        }
        if (exercise == nullptr) return exit_right;
        if (!options_.hint)
            show(sformat("\nEdit it, then type: {0}\nStuck? {0} --hint\n", command()));
        return exercise->refusal() ? exercise->refusal()->status : exit_wrong;
    }

private:
    /// Shows where the learner stands. Returns the exercise to work on, or null if none is left.
    Exercise* present() {
        const auto open = std::find_if(exercises_.begin(), exercises_.end(),
                                       [](const Exercise& exercise) { return !exercise.solved(); });
        const bool fresh = open != exercises_.end() && open->start();
        if (exercises_.size() > 1) show_progress();
        if (open == exercises_.end()) {
            show_end();
            return nullptr;
        }
        const Assignment& assignment = open->assignment();
        show(sformat("{}\n", paint(sformat("Exercise {}: {}", assignment.name, assignment.title),
                                   Ink::strong, colour_)));
        show(paragraph(assignment.task));
        if (options_.hint && !options_.watch && !open->refusal()) {
            show(sformat("Your file is {}.\n", open->file().string()));
        } else {
            show_unsolved(*open, fresh);
        }
        return &*open;
    }

    void show_unsolved(const Exercise& exercise, bool fresh) const {
        const std::string file = exercise.file().string();
        // All that is wrong with a blank page is that it is blank.
        if (exercise.assignment().has_gaps() && exercise.untouched() && !exercise.refusal()) {
            show(sformat("\n{} is {}. Your code goes where it says TODO.\n", file,
                         fresh ? "new, and yours to edit" : "not solved yet"));
            return;
        }
        const std::string subject = file + (fresh ? " is new, and yours to edit. It" : "");
        if (exercise.progress() == ExerciseProgress::slow) {
            show(sformat("\n{} is right, but not solved yet.\n{}", subject, counts_text(exercise)));
            return;
        }
        const bool unjudged = exercise.refusal() && exercise.refusal()->status == exit_cannot_run;
        show(sformat("\n{} {}:\n{}", subject, unjudged ? "cannot be judged" : "is not solved yet",
                     exercise.refusal()
                         ? exercise.refusal()->message + '\n'
                         : source_result_text(exercise.result(), Backend{}, colour_)));
    }

    [[nodiscard]] std::string counts_text(const Exercise& exercise) const {
        return exercise.counts() ? score_text(*exercise.counts(), exercise.file(), colour_) : "";
    }

    void show_progress() const {
        std::map<std::string, std::string> marks;  // By set.
        for (const Exercise& exercise : exercises_) {
            const Assignment& assignment = exercise.assignment();
            marks[assignment.set] += exercise.solved()
                                         ? paint(sformat("[{}]", assignment.id), Ink::good, colour_)
                                         : sformat(" {} ", assignment.id);
        }
        show(sformat("Solved {} of {}:", count_solved(exercises_), exercises_.size()));
        for (const auto& [set, line] : marks) {
            show(marks.size() == 1 ? ' ' + line : sformat("\n  {:7}{}", set, line));
        }
        show("\n\n");
    }

    void show_solved(const Exercise& exercise) const {
        show(paint(sformat("{} is solved: it passes all {} trials, with no error finding.",
                           exercise.file().string(), exercise.result().trials.size()),
                   Ink::good, colour_) +
             '\n');
        if (exercise.counts()) show(counts_text(exercise) + '\n');
    }

    void show_end() const {
        const Assignment& last = exercises_.back().assignment();
        if (exercises_.size() == 1) {
            show_solved(exercises_.front());
            show(sformat("Compare it with ours: {}\n", where_the_answer_is(last)));
        } else {
            show("Every exercise is solved.\n");
        }
        if (exercises_.size() > 1 && last.set == "bugs") {
            show(sformat("Now write your own, from a blank page: {0} practice --set write{1}\n",
                         clinic_command(), dir_option()));
        }
        const Lesson* next = next_lesson(find_lesson(last.contract.name));
        if (next == nullptr) return;
        if (next->task.empty()) {
            show(sformat("The lessons go on: {} {}\n", clinic_command(), next->number()));
        } else if (exercises_.size() == 1) {
            show(sformat("The next exercise: {} practice {}{}\n", clinic_command(), (&last + 1)->id,
                         dir_option()));
        } else {
            const auto first = std::ranges::find(assignments(), "speed", &Assignment::set);
            show(sformat("The speed lessons come next: {0} {1}, and {0} practice --set speed{2}\n",
                         clinic_command(), first->id, dir_option()));
        }
    }

    /// Editors save in steps, so this also waits for the file to stand still.
    static void wait_for_change(const Exercise& exercise) {
        constexpr unsigned pause_microseconds = 50'000;
        std::optional<std::string> previous;
        for (;;) {
            usleep(pause_microseconds);
            throw_if_interrupted();
            const std::optional<std::string> text = exercise.text_now();
            if (text && text != exercise.text_judged() && text == previous) return;
            previous = text;
        }
    }

    [[nodiscard]] std::string dir_option() const {
        if (options_.dir == PracticeOptions().dir) return "";
        return " --dir " + quoted_for_shell(options_.dir.string());
    }

    [[nodiscard]] std::string command() const {
        std::string which = options_.set.empty() ? "" : " --set " + options_.set;
        if (!options_.lesson.empty()) which = " " + exercises_.front().assignment().id;
        return sformat("{} practice{}{}", clinic_command(), which, dir_option());
    }

    const PracticeOptions& options_;
    bool colour_ = use_colour(stdout);
    std::vector<Exercise> exercises_;
};

}  // namespace

int practice(const PracticeOptions& options) {
    std::error_code ignored;
    if (options.dir.empty()) throw BadInput("--dir needs the name of a folder");
    if (fs::exists(options.dir, ignored) && !fs::is_directory(options.dir, ignored)) {
        throw BadInput(
            sformat("{} is not a folder; name another with --dir", options.dir.string()));
    }
    std::vector<Exercise> exercises = chosen_exercises(options);
    if (!options.report.empty()) return write_report(options, exercises);
    return Practice(options, std::move(exercises)).run();
}

}  // namespace clinic

#include "course/practice.hpp"

#include <unistd.h>

#include <algorithm>

#include "course/catalogue.hpp"
#include "course/exercise.hpp"
#include "course/outcome_text.hpp"
#include "report/text/style.hpp"
#include "support/error.hpp"
#include "support/format.hpp"
#include "support/program.hpp"

namespace clinic {
namespace {

namespace fs = std::filesystem;

/// One run of `clinic practice`.
class Practice {
public:
    explicit Practice(const PracticeOptions& options) : options_(options) {
        if (options.lesson.empty()) {
            for (const Lesson& lesson : lessons()) {
                if (lesson.has_bug()) exercises_.emplace_back(lesson, options.dir);
            }
            return;
        }
        const Lesson& lesson = find_lesson(options.lesson);
        if (!lesson.has_bug()) {
            throw BadInput(
                sformat("lesson {0} has no bug to fix; to have your own kernel judged "
                        "there, type: {1} {0} --variant FILE.cu",
                        lesson.number(), clinic_command()));
        }
        exercises_.emplace_back(lesson, options.dir);
    }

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
        const Lesson& lesson = open->lesson();
        show(sformat("{}\n", paint(sformat("Exercise {}: {}", lesson.name, lesson.title),
                                   Ink::strong, colour_)));
        show(paragraph(lesson.task));
        if (options_.hint && !options_.watch && !open->refusal()) {
            show(sformat("Your file is {}.\n", open->file().string()));
            return &*open;
        }
        show(sformat("\n{}{} is not solved yet:\n", open->file().string(),
                     fresh ? " is new, and yours to edit. It" : ""));
        if (open->refusal()) {
            show(open->refusal()->message + '\n');
        } else {
            show(verdict_text(open->verdict(), Backend{}, colour_));
        }
        return &*open;
    }

    void show_progress() const {
        std::string marks;
        int solved = 0;
        for (const Exercise& exercise : exercises_) {
            const std::string number = exercise.lesson().number();
            marks += exercise.solved() ? paint(sformat("[{}]", number), Ink::good, colour_)
                                       : sformat(" {} ", number);
            solved += exercise.solved() ? 1 : 0;
        }
        show(sformat("Solved {} of {}: {}\n\n", solved, exercises_.size(), marks));
    }

    void show_solved(const Exercise& exercise) const {
        show(paint(sformat("{} is solved: it passes all {} trials, with no error finding.",
                           exercise.file().string(), exercise.verdict().outcomes.size()),
                   Ink::good, colour_) +
             '\n');
    }

    void show_end() const {
        if (exercises_.size() > 1) {
            show(sformat("Every exercise is solved. The speed lessons come next: {} {}\n",
                         clinic_command(), next_lesson(exercises_.back().lesson())->number()));
            return;
        }
        show_solved(exercises_.front());
        show(
            sformat("Compare it with our fix: {0} {1} --diff\n"
                    "The next exercise: {0} practice{2}\n",
                    clinic_command(), exercises_.front().lesson().number(), dir_option()));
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
        const std::string number =
            exercises_.size() > 1 ? "" : " " + exercises_.front().lesson().number();
        return sformat("{} practice{}{}", clinic_command(), number, dir_option());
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
    return Practice(options).run();
}

}  // namespace clinic

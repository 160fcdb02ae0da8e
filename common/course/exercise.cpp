#include "course/exercise.hpp"

#include <algorithm>
#include <atomic>
#include <exception>
#include <thread>

#include "judge/judge.hpp"
#include "report/text/style.hpp"
#include "support/format.hpp"
#include "support/program.hpp"

namespace clinic {

namespace fs = std::filesystem;

Exercise::Exercise(const Lesson& lesson, const fs::path& folder)
    : verdict_{{lesson, "", folder / (lesson.name + ".cu")}, {}} {}

bool Exercise::start() {
    std::error_code ignored;
    if (fs::exists(fs::symlink_status(file(), ignored))) return false;
    // The task goes at the end, so that the lines have the numbers that the lesson shows.
    const std::string text = sformat("{}\n{}", read_text(find_variant(lesson(), "buggy").source),
                                     paragraph("Your task: " + lesson().task, "// "));
    const bool created = create_file(file(), text);
    judge();
    return created;
}

void Exercise::judge() {
    verdict_.outcomes.clear();
    refusal_.reset();
    text_judged_ = text_now();
    std::error_code ignored;
    if (!fs::exists(fs::symlink_status(file(), ignored))) return;
    try {
        verdict_ = Judge(verdict_.variant, Backend{}).run_all(true);
    } catch (const BadInput& error) {
        refusal_ = {error.what(), exit_bad_input};
    } catch (const CannotRun& error) {
        refusal_ = {error.what(), exit_cannot_run};
    }
}

std::string Exercise::next_hint() const {
    const fs::path path = fs::path(file()).replace_extension(".hints.txt");
    std::string kept = fs::exists(path) ? read_text(path) : "";
    if (!kept.empty() && !kept.ends_with('\n')) kept += '\n';
    const std::vector<std::string>& hints = lesson().hints;
    std::string text;
    for (std::size_t i = 0; i < hints.size(); ++i) {
        const std::string start = sformat("Hint {} of ", i + 1);
        const std::string hint = paragraph(sformat("{}{}: {}", start, hints.size(), hints[i]));
        text += hint;
        if (kept.find(start) != std::string::npos) continue;
        replace_file(path, kept + hint);
        if (i + 1 < hints.size()) return text + "Ask again for the next one.\n";
    }
    return text + sformat("That was the last. To see the answer: {} {} --diff\n", clinic_command(),
                          lesson().number());
}

std::optional<std::string> Exercise::text_now() const {
    try {
        return read_file(file());
    } catch (const BadInput&) {
        return std::nullopt;
    }
}

void judge_side_by_side(std::vector<Exercise>& exercises) {
    std::atomic<std::size_t> next = 0;
    std::vector<std::exception_ptr> errors(exercises.size());
    const auto work = [&] {
        for (std::size_t i = next++; i < exercises.size(); i = next++) {
            try {
                exercises[i].judge();
            } catch (...) {
                errors[i] = std::current_exception();
            }
        }
    };
    std::vector<std::thread> threads(
        std::clamp<std::size_t>(std::thread::hardware_concurrency(), 1, exercises.size()));
    for (std::thread& thread : threads) thread = std::thread(work);
    for (std::thread& thread : threads) thread.join();
    for (const std::exception_ptr& error : errors) {
        if (error) std::rethrow_exception(error);
    }
}

}  // namespace clinic

/// @file
/// One exercise: a bug lesson, and the learner's file for it.
#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "course/catalogue.hpp"
#include "judge/outcome.hpp"
#include "support/error.hpp"

namespace clinic {

/// Why a file could not be judged at all.
struct Refusal {
    std::string message;  ///< Such as the compiler's errors.
    ExitStatus status;    ///< What the command exits with.
};

/// All that it knows comes from the learner's folder: nothing is stored anywhere else.
class Exercise {
public:
    /// The exercise of this lesson, in this folder. Nothing is read or written yet.
    Exercise(const Lesson& lesson, const std::filesystem::path& folder);

    /// Puts the buggy source into the folder and judges it, unless a file is already there. Returns
    /// whether it did.
    bool start();

    /// Judges the file as it is now, on the simulator, if there is one.
    void judge();

    /// The hints given so far, and one more. They are kept in `NAME.hints.txt` beside the file,
    /// where the learner can read them again, or delete them to start over.
    [[nodiscard]] std::string next_hint() const;

    /// Its lesson.
    [[nodiscard]] const Lesson& lesson() const { return lesson_of(verdict_.variant); }
    /// The learner's file.
    [[nodiscard]] const std::filesystem::path& file() const { return verdict_.variant.source; }
    /// Whether the file passed when it was last judged.
    [[nodiscard]] bool solved() const { return !verdict_.outcomes.empty() && verdict_.correct(); }
    /// The trials up to the first that failed.
    [[nodiscard]] const Verdict& verdict() const { return verdict_; }
    /// Set if the file could not be judged.
    [[nodiscard]] const std::optional<Refusal>& refusal() const { return refusal_; }
    /// The file's bytes, if it can be read.
    [[nodiscard]] std::optional<std::string> text_now() const;
    /// The file's bytes when it was last judged.
    [[nodiscard]] const std::optional<std::string>& text_judged() const { return text_judged_; }

private:
    Verdict verdict_;
    std::optional<Refusal> refusal_;
    std::optional<std::string> text_judged_;
};

/// Judges them all, on as many threads as the machine has cores.
void judge_side_by_side(std::vector<Exercise>& exercises);

}  // namespace clinic

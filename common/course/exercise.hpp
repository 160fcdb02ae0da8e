/// @file
/// One exercise: what it asks, and the learner's file for it.
#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "course/assignment.hpp"
#include "judge/trial_result.hpp"
#include "support/error.hpp"

namespace clinic {

/// Why a file could not be judged at all.
struct ExerciseRefusal {
    std::string message;  ///< Such as the compiler's errors.
    ExitStatus status;    ///< What the command exits with.
};

/// How a learner's file stands.
enum class ExerciseProgress {
    missing,  ///< There is no such file.
    refused,  ///< It could not be judged: see ExerciseRefusal.
    wrong,    ///< It fails a trial.
    slow,     ///< It is right, but misses a target.
    solved,   ///< It is right, and reaches every target.
};

/// Its name in a report, such as "solved".
const char* name_of(ExerciseProgress progress);

/// The command, or the file, that shows our solution.
std::string where_the_answer_is(const Assignment& assignment);

/// All that it knows comes from the learner's folder: nothing is stored anywhere else.
class Exercise {
public:
    /// That exercise, in this folder. Nothing is read or written yet.
    Exercise(const Assignment& assignment, const std::filesystem::path& folder);

    /// Puts the first source into the folder and judges it, unless a file is already there. Returns
    /// whether it did.
    bool start();

    /// Judges the file as it is now, on the simulator, if there is one.
    void judge();

    /// The hints given so far, and one more. They are kept in `NAME.hints.txt` beside the file,
    /// where the learner can read them again, or delete them to start over.
    [[nodiscard]] std::string next_hint() const;

    /// What it asks.
    [[nodiscard]] const Assignment& assignment() const { return *assignment_; }
    /// The learner's file.
    [[nodiscard]] const std::filesystem::path& file() const { return result_.variant.source; }
    /// Where its hints are kept.
    [[nodiscard]] std::filesystem::path hints_file() const;
    /// How many hints are in that file.
    [[nodiscard]] int hints_given() const;
    /// How the file stood when it was last judged.
    [[nodiscard]] ExerciseProgress progress() const;
    /// Whether it passed.
    [[nodiscard]] bool solved() const { return progress() == ExerciseProgress::solved; }
    /// Whether its code was still that of the start.
    [[nodiscard]] bool untouched() const;
    /// Its counts, if the exercise has targets and the file is right.
    [[nodiscard]] const std::optional<Score>& counts() const { return counts_; }
    /// The trials up to the first that failed.
    [[nodiscard]] const SourceResult& result() const { return result_; }
    /// Set if the file could not be judged.
    [[nodiscard]] const std::optional<ExerciseRefusal>& refusal() const { return refusal_; }
    /// The file's bytes, if it can be read.
    [[nodiscard]] std::optional<std::string> text_now() const;
    /// The file's bytes when it was last judged.
    [[nodiscard]] const std::optional<std::string>& text_judged() const { return text_judged_; }

private:
    [[nodiscard]] std::string hints_kept() const;

    const Assignment* assignment_;
    SourceResult result_;
    std::optional<Score> counts_;
    std::optional<ExerciseRefusal> refusal_;
    std::optional<std::string> text_judged_;
};

/// How many of them are solved.
int count_solved(const std::vector<Exercise>& exercises);

/// Judges them all, several at once.
void judge_side_by_side(std::vector<Exercise>& exercises);

}  // namespace clinic

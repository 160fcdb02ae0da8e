/// @file
/// What the exercises ask: those of the lessons, and those that start from a blank page.
#pragma once

#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

#include "course/lesson.hpp"

namespace clinic {

/// What a blank-page exercise states about itself. Its sources are in `lessons/exercises/NAME`.
struct BlankPage {
    std::string name = {};   ///< Such as "write_kernel".
    std::string title = {};  ///< What to do, in a few words.
    std::string after = {};  ///< The lesson after which the reader is ready for it.
    /// A lesson whose sources define the same function. Its `--variant` takes the file too.
    std::string like = {};
    std::vector<Trial> trials = {};       ///< What a source must pass.
    bool must_free = false;               ///< Memory that is never freed fails a trial.
    Goal goal = {};                       ///< The counts that it must reach.
    std::string task = {};                ///< What it asks.
    std::vector<std::string> hints = {};  ///< From a nudge to nearly the answer.
};

/// Those exercises. `lessons/exercises/blank_pages.cpp` has the definition.
std::vector<BlankPage> blank_pages();

/// One exercise, before any learner has touched it.
struct Assignment {
    std::string name;                ///< Its file is `NAME.cu`.
    std::string id;                  ///< What to type for it: "07", or "write_tiles".
    std::string set;                 ///< "bugs", "write", "speed" or "tensor".
    std::string title;               ///< In a few words.
    std::string task;                ///< What it asks.
    std::vector<std::string> hints;  ///< From a nudge to nearly the answer.
    Contract contract;               ///< What a right source defines and passes.
    Goal goal;                       ///< The counts that it must also reach.
    std::filesystem::path start;     ///< The source that the learner begins with.
    std::filesystem::path solution;  ///< One that solves it.

    /// Whether its start leaves code to be written, where it says TODO.
    [[nodiscard]] bool has_gaps() const;
};

/// Every exercise, in the order of the book.
const std::vector<Assignment>& assignments();

/// The exercise with this name, or of the lesson with this name or number. Throws BadInput.
const Assignment& find_assignment(std::string_view name);

/// The exercise whose counts are expected of a source for this lesson: its own or, for a speed step
/// that has none, the last before it for the same cards. Null if there is none with counts.
const Assignment* yardstick_for(const Lesson& lesson);

}  // namespace clinic

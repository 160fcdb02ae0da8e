/// @file
/// What a lesson states about itself. Each `lessons/NAME/lesson.cpp` fills in one Lesson.
#pragma once

#include <algorithm>
#include <optional>
#include <string>
#include <vector>

#include "harness/contract.hpp"
#include "judge/goal.hpp"
#include "report/idea/idea.hpp"

namespace clinic {

/// One run that a story shows.
struct Scene {
    std::string variant = {};  ///< Which source, such as "buggy".
    Trial trial = {};          ///< What it runs on.
    std::string lead = {};     ///< A sentence that introduces it.
};

/// One lesson.
struct Lesson {
    std::string name = {};                    ///< Such as "03_index_math". CMake fills it in.
    Kind kind = Kind::multiply;               ///< CMake fills it in.
    ElementType type = ElementType::float32;  ///< Its usual element type. CMake fills it in.
    std::vector<std::string> variants = {};  ///< Its sources, such as "buggy". CMake fills them in.
    Architecture needs = {};                 ///< The cards that can run them. CMake fills it in.
    std::string title = {};                  ///< What it teaches, in a few words.
    Range range = {};                        ///< Where its sources work.
    double largest_sum = 0;                  ///< See Contract::largest_sum.
    std::string question = {};               ///< The paragraph that opens the story.
    std::vector<Scene> scenes = {};          ///< The runs that the story shows next.
    std::string explanation = {};            ///< The cause of the bug, or the idea of the step.
    /// What to say of the fix, once it has passed the last scene.
    std::string (*afterword)(const TrialResult& fixed) = nullptr;
    std::optional<Scene> limit = {};  ///< A run that shows where even the fix gives out.
    std::string moral = {};           ///< What to take away.
    std::vector<Trial> trials = {};   ///< What a source must pass; the story's example first.
    std::size_t traced_trial = 0;     ///< The trial that shows the most, for traces.
    /// Only a lesson about speed has one: the simulator counts its shape, and a GPU times its own.
    std::optional<Trial> showcase = {};
    bool any_shape = false;   ///< It is meant to be fast on any shape, and is benchmarked on many.
    bool compared = false;    ///< It is benchmarked beside the later steps that are.
    Idea idea = Idea::cells;  ///< What its figure shows.
    std::optional<Trial> pictured = {};  ///< What that figure runs on, if not the showcase.
    std::string baseline = {};  ///< The source that the solution beats, if not the last lesson's.
    std::string task = {};      ///< What its exercise asks; empty if it has none.
    Goal goal = {};             ///< The counts that the exercise must reach.
    std::vector<std::string> hints = {};  ///< From a nudge to nearly the answer.

    /// Whether it has `buggy.cu` and `fixed.cu`. The others have `kernel.cu`.
    [[nodiscard]] bool has_bug() const {
        return std::count(variants.begin(), variants.end(), "buggy") > 0;
    }
    /// The variant that is right: "fixed" or "kernel".
    [[nodiscard]] std::string solution() const { return has_bug() ? "fixed" : "kernel"; }
    /// Its number, such as "03".
    [[nodiscard]] std::string number() const { return name.substr(0, 2); }
    /// Whether it multiplies a matrix by a vector, in any element type.
    [[nodiscard]] bool is_matvec() const { return clinic::is_matvec(kind); }
    /// All that the harness and the judge need to know of it.
    operator Contract() const { return {name, kind, type, range, largest_sum, trials, needs}; }
};

}  // namespace clinic

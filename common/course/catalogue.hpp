/// @file
/// The lessons, and where their sources are.
#pragma once

#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

#include "course/lesson.hpp"

namespace clinic {

/// Every lesson, in order. `lessons/CMakeLists.txt` generates the definition.
const std::vector<Lesson>& lessons();

/// The lesson with this name or number: "03_index_math", "03" or "3". Throws BadInput.
const Lesson& find_lesson(std::string_view name);

/// The lesson after this one, or null.
const Lesson* next_lesson(const Lesson& lesson);

/// A CUDA source to judge: one of a lesson's own, or the learner's.
struct Variant {
    const Lesson* lesson = nullptr;  ///< The lesson whose functions it defines.
    std::string name;                ///< Such as "buggy"; empty for the learner's file.
    std::filesystem::path source;    ///< Where its text is.

    /// Whether it is the learner's file.
    [[nodiscard]] bool is_own() const { return name.empty(); }
    /// What to call it: "buggy.cu", or the path that the learner gave.
    [[nodiscard]] std::string label() const { return is_own() ? source.string() : name + ".cu"; }
};

/// The source in the lesson's folder that has this name, or else the file at this path. Throws
/// BadInput.
Variant find_variant(const Lesson& lesson, const std::string& name);

/// The source that is right.
Variant solution_of(const Lesson& lesson);

/// What the solution improves on: the bug, or the step before. The first lesson has none.
std::optional<Variant> predecessor_of(const Lesson& lesson);

}  // namespace clinic

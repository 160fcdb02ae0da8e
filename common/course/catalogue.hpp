/// @file
/// The lessons, and where their sources are.
#pragma once

#include <optional>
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

/// The lesson that a source is judged for.
const Lesson& lesson_of(const Variant& variant);

/// The source in the lesson's folder that has this name, or else the file at this path. Throws
/// BadInput.
Variant find_variant(const Lesson& lesson, const std::string& name);

/// The source that has the bug, of a lesson that has one.
Variant bug_of(const Lesson& lesson);

/// The source that is right.
Variant solution_of(const Lesson& lesson);

/// The speed lesson before this one that multiplies the same things in the same type, or null.
const Lesson* step_before(const Lesson& lesson);

/// What the solution improves on: the bug, or the step before. The first lesson has none.
std::optional<Variant> predecessor_of(const Lesson& lesson);

}  // namespace clinic

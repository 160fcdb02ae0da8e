#include "course/catalogue.hpp"

#include <algorithm>

#include "harness/builder.hpp"
#include "report/text/columns.hpp"
#include "support/error.hpp"
#include "support/format.hpp"

namespace clinic {
namespace {

namespace fs = std::filesystem;

Variant built_in(const Lesson& lesson, const std::string& name) {
    return {lesson, name, lessons_folder() / lesson.name / (name + ".cu")};
}

}  // namespace

const Lesson& find_lesson(std::string_view name) {
    for (const Lesson& lesson : lessons()) {
        const std::string number = lesson.number();
        if (name == lesson.name || name == number || number == "0" + std::string(name)) {
            return lesson;
        }
    }
    throw BadInput(sformat("there is no lesson {}: they are numbered {} to {}", name,
                           lessons().front().number(), lessons().back().number()));
}

const Lesson& lesson_of(const Variant& variant) {
    return find_lesson(variant.contract.name);
}

const Lesson* next_lesson(const Lesson& lesson) {
    return &lesson == &lessons().back() ? nullptr : &lesson + 1;
}

Variant find_variant(const Lesson& lesson, const std::string& name) {
    const auto has = [&](const std::string& variant) {
        return std::ranges::count(lesson.variants, variant) > 0;
    };
    if (has(name)) return built_in(lesson, name);
    const fs::path path = name;
    std::error_code ignored;
    if (fs::exists(path, ignored)) return {lesson, "", path};
    if (const std::string stem = path.stem(); name == stem + ".cu" && has(stem)) {
        return built_in(lesson, stem);
    }
    throw BadInput(sformat("--variant {}: there is no such file, and lesson {} has only {}", name,
                           lesson.number(), listed(lesson.variants)));
}

Variant bug_of(const Lesson& lesson) {
    return built_in(lesson, "buggy");
}

Variant solution_of(const Lesson& lesson) {
    return built_in(lesson, lesson.solution());
}

const Lesson* step_before(const Lesson& lesson) {
    const Lesson* before = nullptr;
    for (const Lesson& other : lessons()) {
        const bool alike = other.type == lesson.type && other.is_matvec() == lesson.is_matvec();
        if (other.showcase && alike && other.name < lesson.name) before = &other;
    }
    return before;
}

std::optional<Variant> predecessor_of(const Lesson& lesson) {
    if (lesson.has_bug()) return bug_of(lesson);
    if (!lesson.baseline.empty()) return built_in(lesson, lesson.baseline);
    const Lesson* before = step_before(lesson);
    if (before == nullptr) return std::nullopt;
    return solution_of(*before);
}

}  // namespace clinic

#include "course/assignment.hpp"

#include <cctype>

#include "course/catalogue.hpp"
#include "harness/builder.hpp"
#include "report/text/columns.hpp"
#include "support/encoding.hpp"
#include "support/error.hpp"
#include "support/format.hpp"
#include "support/program.hpp"

namespace clinic {
namespace {

namespace fs = std::filesystem;

fs::path source_of_exercise(const std::string& name, const char* file) {
    return lessons_folder() / "exercises" / name / file;
}

const char* set_of(const Lesson& lesson) {
    if (lesson.type == ElementType::float16) return "tensor";
    return lesson.has_bug() ? "bugs" : "speed";
}

/// It starts from the bug or the step before, unless it has a start of its own.
Assignment assignment_of(const Lesson& lesson) {
    const fs::path own_start = source_of_exercise(lesson.name, "start.cu");
    return {.name = lesson.name,
            .id = lesson.number(),
            .set = set_of(lesson),
            .title = lesson.title,
            .task = lesson.task,
            .hints = lesson.hints,
            .contract = lesson,
            .goal = lesson.goal,
            .start = fs::exists(own_start) ? own_start : predecessor_of(lesson).value().source,
            .solution = solution_of(lesson).source};
}

Assignment assignment_of(const BlankPage& page) {
    Contract contract = find_lesson(page.like);
    contract.trials = page.trials;
    contract.must_free = page.must_free;
    contract.range.multiple = 1;  // Where a lesson needs whole tiles, the learner's own does not.
    return {.name = page.name,
            .id = page.name,
            .set = "write",
            .title = page.title,
            .task = page.task,
            .hints = page.hints,
            .contract = contract,
            .goal = page.goal,
            .start = source_of_exercise(page.name, "start.cu"),
            .solution = source_of_exercise(page.name, "solution.cu")};
}

std::vector<Assignment> list_assignments() {
    const std::vector<BlankPage> pages = blank_pages();
    std::vector<Assignment> all;
    for (const Lesson& lesson : lessons()) {
        if (!lesson.task.empty()) all.push_back(assignment_of(lesson));
        for (const BlankPage& page : pages) {
            if (page.after == lesson.number()) all.push_back(assignment_of(page));
        }
    }
    return all;
}

}  // namespace

bool Assignment::has_gaps() const {
    return read_text(start).find("// TODO") != std::string::npos;
}

const std::vector<Assignment>& assignments() {
    static const std::vector<Assignment> all = list_assignments();
    return all;
}

const Assignment& find_assignment(std::string_view name) {
    const bool numbered = !name.empty() && std::isdigit(static_cast<unsigned char>(name[0])) != 0;
    const std::string wanted = numbered ? find_lesson(name).name : std::string(name);
    std::vector<std::string> named;
    for (const Assignment& assignment : assignments()) {
        if (assignment.name == wanted) return assignment;
        if (assignment.id == assignment.name) named.push_back(assignment.name);
    }
    if (!numbered) {
        throw BadInput(sformat("there is no exercise {}: each has its lesson's number, but for {}",
                               name, listed(named)));
    }
    throw BadInput(
        sformat("lesson {0} has no exercise; to have your own kernel judged there, type: {1} {0} "
                "--variant FILE.cu",
                find_lesson(name).number(), clinic_command()));
}

const Assignment* yardstick_for(const Lesson& lesson) {
    const Lesson* step = &lesson;
    while (step != nullptr && step->task.empty()) step = step_before(*step);
    if (step == nullptr || step->goal.targets.empty()) return nullptr;
    // A newer card's instructions do the same work with other counts.
    if (step->needs.name() != lesson.needs.name()) return nullptr;
    return &find_assignment(step->name);
}

}  // namespace clinic

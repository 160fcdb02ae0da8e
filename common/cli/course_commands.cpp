#include "cli/course_commands.hpp"

#include "course/catalogue.hpp"
#include "course/tour.hpp"
#include "harness/backend.hpp"
#include "report/text/style.hpp"
#include "support/error.hpp"
#include "support/format.hpp"
#include "support/interrupt.hpp"
#include "support/program.hpp"

namespace clinic {

int list_lessons() {
    for (const Lesson& lesson : lessons()) show(sformat("{:21}{}\n", lesson.name, lesson.title));
    return exit_right;
}

int tour(const std::string& backend_name) {
    const Backend backend = choose_backend(backend_name);
    if (!backend.obstacle.empty())
        show(paragraph(sformat("The GPU is not used: {}.", backend.obstacle)));
    show(sformat("Every lesson, on {}:\n\n", backend.description()));
    int failures = 0;
    for (const Lesson& lesson : lessons()) {
        throw_if_interrupted();
        const Backend used = backend_for(lesson, backend);
        const Glance glance = glance_at(lesson, used);
        show(sformat("{:21}{}{}{}\n", lesson.name, glance.passed ? "" : "FAILED: ", glance.summary,
                     used.gpu == backend.gpu
                         ? ""
                         : sformat(" (on the simulator: it needs sm_{})", lesson.needs.name())));
        if (!glance.passed) ++failures;
    }
    if (failures > 0) show(sformat("\n{} did not go as told.\n", counted(failures, "lesson")));
    show(
        sformat("\nWhat to type next:\n"
                "  {0} 00            the first lesson; then 01, 02 and so on\n"
                "  {0} practice      fix the bugs yourself\n"
                "  {0} check my.cu   find the bug in a program of your own\n",
                clinic_command()));
    return failures == 0 ? exit_right : exit_wrong;
}

}  // namespace clinic

#include "course/benchmark.hpp"

#include <algorithm>

#include "bench/measure.hpp"
#include "course/catalogue.hpp"
#include "course/speed.hpp"
#include "harness/limits.hpp"
#include "report/text/style.hpp"
#include "support/error.hpp"
#include "support/format.hpp"

namespace clinic {
namespace {

/// Some sources, each on some shapes.
struct Group {
    std::string name;
    std::string heading;
    std::vector<Variant> sources;
    std::vector<Shape> shapes;
};

constexpr Shape cube(std::int64_t side) {
    return {side, side, side};
}

std::vector<Variant> sources_of(bool matvec) {
    std::vector<Variant> sources;
    for (const Lesson& lesson : lessons()) {
        if (!lesson.showcase || lesson.is_matvec() != matvec) continue;
        if (!lesson.baseline.empty()) sources.push_back(find_variant(lesson, lesson.baseline));
        sources.push_back(solution_of(lesson));
    }
    return sources;
}

/// The steps of the ladder from this lesson on.
std::vector<Variant> steps_from(const std::string& number) {
    std::vector<Variant> steps = sources_of(false);
    std::erase_if(steps, [&](const Variant& step) { return lesson_of(step).number() < number; });
    return steps;
}

std::vector<Group> groups_for(const BenchOptions& options) {
    const std::vector<Variant> ladder = sources_of(false);
    const std::vector<Variant> matvec = sources_of(true);
    const char* matvec_heading = "Matrix times vector, in doubles";
    if (options.sizes.empty()) {
        const std::vector<Shape> shapes = {cube(1000),        cube(1024),       cube(2048),
                                           cube(4093),        cube(4096),       cube(8192),
                                           {8192, 512, 2048}, {256, 256, 16384}};
        // From lesson 18 on a step is meant for any shape, so one that is asked for gets them all.
        const bool all = options.lessons.empty();
        const std::vector<Variant> top = all ? std::vector{ladder.back()} : steps_from("18");
        std::vector<Variant> below = steps_from("17");
        below.erase(all ? below.end() - 1 : below.begin(), below.end());
        return {{"ladder", "The ladder, in floats", ladder, {cube(4096)}},
                {"shapes", "From small to large and thin", top, shapes},
                {"steps", "The steps before, on the same shapes", below, shapes},
                {"nearby",
                 "On shapes near those",
                 top,
                 {cube(800),
                  cube(1025),
                  cube(1111),
                  cube(2047),
                  cube(3000),
                  {4000, 4200, 3900},
                  {7000, 640, 1800},
                  {300, 200, 15000}}},
                {"matvec", matvec_heading, matvec, {{4096, 1, 4096}, {16384, 1, 16384}}}};
    }
    std::vector<Group> groups;
    for (const Shape& size : options.sizes) {
        groups.push_back({"size", in_words(size) + ", in floats", ladder, {size}});
        if (size.n == 1) groups.push_back({"size", matvec_heading, matvec, {size}});
    }
    return groups;
}

std::vector<const Lesson*> chosen_lessons(const BenchOptions& options) {
    std::vector<const Lesson*> chosen;
    for (const std::string& name : options.lessons) {
        const Lesson& lesson = find_lesson(name);
        if (!lesson.showcase) {
            throw BadInput(
                sformat("lesson {} is not about speed, so it has no benchmark", lesson.name));
        }
        const bool has_vector = std::any_of(options.sizes.begin(), options.sizes.end(),
                                            [](const Shape& size) { return size.n == 1; });
        if (lesson.is_matvec() && !options.sizes.empty() && !has_vector) {
            throw BadInput(sformat("lesson {} needs a --size whose N is 1", lesson.name));
        }
        chosen.push_back(&lesson);
    }
    return chosen;
}

}  // namespace

std::vector<bench::Section> plan_benchmark(const BenchOptions& options, const Backend& backend) {
    const std::vector<const Lesson*> chosen = chosen_lessons(options);
    std::vector<bench::Section> sections;
    for (const Group& group : groups_for(options)) {
        bench::Section section{group.name, group.heading, {}};
        for (const Shape& shape : group.shapes) {
            for (const Variant& source : group.sources) {
                const Lesson& lesson = lesson_of(source);
                if (!chosen.empty() && std::count(chosen.begin(), chosen.end(), &lesson) == 0)
                    continue;
                // One of our own sizes that is too large for a small card is left out.
                try {
                    require_room(lesson, backend, shape, lesson.type);
                } catch (const BadInput&) {
                    if (options.sizes.empty()) continue;
                    throw;
                }
                section.runs.push_back(run_to_time(Worker(source, backend), lesson.type, shape));
            }
        }
        if (!section.runs.empty()) sections.push_back(std::move(section));
    }
    return sections;
}

int run_benchmark(const BenchOptions& options) {
    chosen_lessons(options);  // Bad usage comes before a missing GPU.
    if (!options.report.empty()) require_writable(options.report);
    std::vector<bench::Section> sections = plan_benchmark(options, choose_backend("gpu"));
    if (sections.empty()) throw CannotRun("the GPU has too little free memory for the usual sizes");

    bool right = true;
    const bench::Card card = bench::measure_all(
        sections, bench::Rival::required, [&](const bench::Card& used, const bench::Section& done) {
            if (&done == &sections.front()) show(bench::card_text(used) + '\n');
            show(sformat("\n{}:\n{}", done.heading, bench::table_text(done.runs)));
            for (const bench::Run& run : done.runs) right = right && run.timing.failure.empty();
        });
    show('\n' + paragraph(bench::method_text()));
    if (!options.report.empty()) {
        replace_file(options.report, bench::report_json(card, options.command, sections));
    }
    return right ? exit_right : exit_wrong;
}

}  // namespace clinic

#include "course/benchmark.hpp"

#include <algorithm>

#include "bench/measure.hpp"
#include "course/catalogue.hpp"
#include "course/speed_story.hpp"
#include "harness/limits.hpp"
#include "report/text/style.hpp"
#include "support/error.hpp"
#include "support/format.hpp"
#include "support/outputs.hpp"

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

/// The speed lessons that multiply two matrices of one type.
struct Ladder {
    ElementType type;
    const char* prefix;  ///< What its groups' names start with.
    const char* words;   ///< What its headings call the type.
};

constexpr Ladder in_floats = {ElementType::float32, "", "floats"};
constexpr Ladder in_halves = {ElementType::float16, "half_", "halves"};

/// Those of all such speed lessons or, with `only`, of those that state it.
std::vector<Variant> sources_of(ElementType type, bool matvec, bool Lesson::*only = nullptr) {
    std::vector<Variant> sources;
    for (const Lesson& lesson : lessons()) {
        if (!lesson.showcase || lesson.type != type || lesson.is_matvec() != matvec) continue;
        if (only != nullptr && !(lesson.*only)) continue;
        if (!lesson.baseline.empty()) sources.push_back(find_variant(lesson, lesson.baseline));
        sources.push_back(solution_of(lesson));
    }
    return sources;
}

Group matvec_group(const char* name, std::vector<Shape> shapes) {
    return {name, "Matrix times vector, in doubles", sources_of(ElementType::float64, true),
            std::move(shapes)};
}

std::vector<Group> usual_groups(const Ladder& ladder, bool all_lessons, const Backend& card) {
    const std::vector<Shape> shapes = {cube(1000),        cube(1024),       cube(2048),
                                       cube(4093),        cube(4096),       cube(8192),
                                       {8192, 512, 2048}, {256, 256, 16384}};
    const std::vector<Shape> nearby = {cube(800),         cube(1025),       cube(1111),
                                       cube(2047),        cube(3000),       {4000, 4200, 3900},
                                       {7000, 640, 1800}, {300, 200, 15000}};
    std::vector<Variant> steps = sources_of(ladder.type, false);
    // The ladder ends at the last step that this card can take.
    while (steps.size() > 1 && !backend_for(steps.back().contract, card).gpu) steps.pop_back();
    const std::vector<Variant> top = all_lessons
                                         ? std::vector{steps.back()}
                                         : sources_of(ladder.type, false, &Lesson::any_shape);
    std::vector<Variant> below = sources_of(ladder.type, false, &Lesson::compared);
    std::erase_if(below, [&](const Variant& step) {
        return step.contract.name >= top.front().contract.name;
    });
    const std::string prefix = ladder.prefix;
    return {{prefix + "ladder", sformat("The ladder, in {}", ladder.words), steps, {cube(4096)}},
            {prefix + "shapes", "From small to large and thin", top, shapes},
            {prefix + "steps", "The steps before, on the same shapes", below, shapes},
            {prefix + "nearby", "On shapes near those", top, nearby}};
}

Group size_group(const Ladder& ladder, const Shape& size) {
    return {sformat("{}size", ladder.prefix),
            sformat("{}, in {}", in_words(size), ladder.words),
            sources_of(ladder.type, false),
            {size}};
}

std::vector<Group> groups_for(const BenchOptions& options, const Backend& card) {
    std::vector<Group> groups;
    if (options.sizes.empty()) {
        groups = usual_groups(in_floats, options.lessons.empty(), card);
        groups.push_back(matvec_group("matvec", {{4096, 1, 4096}, {16384, 1, 16384}}));
        const std::vector<Group> more = usual_groups(in_halves, options.lessons.empty(), card);
        groups.insert(groups.end(), more.begin(), more.end());
    }
    for (const Shape& size : options.sizes) {
        groups.push_back(size_group(in_floats, size));
        if (size.n == 1) groups.push_back(matvec_group("size", {size}));
    }
    for (const Shape& size : options.sizes) groups.push_back(size_group(in_halves, size));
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

std::string left_out_text(const Backend& backend) {
    std::string text;
    for (const Lesson& lesson : lessons()) {
        const std::string obstacle = backend_for(lesson, backend).obstacle;
        if (!obstacle.empty()) text += paragraph(sformat("Not timed: {}.", obstacle));
    }
    return text.empty() ? "" : '\n' + text;
}

}  // namespace

std::vector<bench::Section> plan_benchmark(const BenchOptions& options, const Backend& backend) {
    const std::vector<const Lesson*> chosen = chosen_lessons(options);
    for (const Lesson* lesson : chosen) {
        const std::string obstacle = backend_for(*lesson, backend).obstacle;
        if (!obstacle.empty()) throw CannotRun(obstacle);
    }
    std::vector<bench::Section> sections;
    for (const Group& group : groups_for(options, backend)) {
        bench::Section section{group.name, group.heading, {}};
        for (const Shape& shape : group.shapes) {
            for (const Variant& source : group.sources) {
                const Lesson& lesson = lesson_of(source);
                if (!chosen.empty() && std::count(chosen.begin(), chosen.end(), &lesson) == 0)
                    continue;
                if (!backend_for(lesson, backend).gpu) continue;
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
    guard_outputs({{"--report", options.report}});
    const Backend backend = choose_backend("gpu");
    std::vector<bench::Section> sections = plan_benchmark(options, backend);
    if (sections.empty()) throw CannotRun("the GPU has too little free memory for the usual sizes");

    bool right = true;
    const bench::Card card = bench::measure_all(
        sections, bench::Rival::required, [&](const bench::Card& used, const bench::Section& done) {
            if (&done == &sections.front()) show(bench::card_text(used) + '\n');
            show(sformat("\n{}:\n{}", done.heading, bench::table_text(done.runs)));
            for (const bench::TimedRun& run : done.runs)
                right = right && run.timing.failure.empty();
        });
    if (options.lessons.empty()) show(left_out_text(backend));
    show('\n' + paragraph(bench::method_text()));
    if (!options.report.empty()) {
        replace_file(options.report, bench::report_json(card, options.command, sections));
    }
    return right ? exit_right : exit_wrong;
}

}  // namespace clinic

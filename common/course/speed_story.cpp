#include "course/speed_story.hpp"

#include "bench/counts.hpp"
#include "bench/measure.hpp"
#include "course/catalogue.hpp"
#include "harness/limits.hpp"
#include "report/text/style.hpp"
#include "support/format.hpp"

namespace clinic {
namespace {

std::string label_of(const Variant& variant) {
    const bool is_solution = variant.name == lesson_of(variant).solution();
    return is_solution ? variant.contract.name : variant.label();
}

/// The lesson's sources that come before this one, the slowest first.
std::vector<Variant> rivals_of(const Variant& variant) {
    const Lesson& lesson = lesson_of(variant);
    std::vector<Variant> rivals;
    if (const Lesson* before = step_before(lesson)) rivals.push_back(solution_of(*before));
    if (!lesson.baseline.empty() && variant.name != lesson.baseline) {
        rivals.push_back(find_variant(lesson, lesson.baseline));
    }
    if (variant.is_own()) rivals.push_back(solution_of(lesson));
    return rivals;
}

bench::Counted count(const Worker& simulator, const Problem& problem) {
    WorkerResult run = simulator.run(problem);
    std::vector<LaunchSummary>& launches = run.simulation.launches;
    // A source that times itself goes on to repeat its launches.
    if (run.times) {
        std::size_t once = 1;
        while (once < launches.size() && launches[once].kernel != launches[0].kernel) ++once;
        launches.resize(std::min(once, launches.size()));
    }
    return {label_of(simulator.variant()), launches};
}

void show_counts(const Judge& judge, const std::vector<Variant>& rivals, Trial trial) {
    const Lesson& lesson = lesson_of(judge.variant());
    trial.shape = quick_to_simulate(lesson, trial.shape);
    const Problem problem = make_problem(lesson, trial, story_seed);
    std::vector<bench::Counted> sources;
    sources.reserve(rivals.size() + 1);
    for (const Variant& rival : rivals) sources.push_back(count(Worker(rival, Backend{}), problem));
    sources.push_back(count(judge.simulator(), problem));
    show(sformat("\nWhat the simulator counts for {}:\n{}", in_words(trial.shape),
                 bench::counts_text(trial.shape, sources)));
    const char* of_halves = lesson.type != ElementType::float16
                                ? ""
                                : "Each lane's pieces of a fragment count as its loads. If they "
                                  "are chunks of 16 bytes, a request needs at least 16 sectors. ";
    show(
        '\n' +
        paragraph(sformat("A request is a warp's load or store. Global memory answers it in "
                          "sectors of 32 bytes, and shared memory takes an extra pass for each "
                          "conflict. {}These are counts, not times: only a GPU can show the speed.",
                          of_halves),
                  "  "));
}

void show_times(const Worker& gpu, const std::vector<Variant>& rivals, const Trial& trial,
                SourceResult& overall) {
    const Lesson& lesson = lesson_of(gpu.variant());
    const ElementType type = trial.type.value_or(lesson.type);
    const Shape shape = trial.gpu_shape.value_or(trial.shape);
    std::vector<bench::Section> sections(1);
    std::vector<bench::TimedRun>& runs = sections[0].runs;
    for (const Variant& rival : rivals) {
        runs.push_back(run_to_time(Worker(rival, gpu.backend()), type, shape));
    }
    runs.push_back(run_to_time(gpu, type, shape));
    bench::measure_all(sections, bench::Rival::optional,
                       [](const bench::Card& card, const bench::Section& section) {
                           show(sformat("\nSpeed on the {}:\n{}", bench::card_text(card),
                                        bench::table_text(section.runs)));
                       });
    if (runs.back().timing.failure.empty()) return;
    TrialResult failed;
    failed.problem = overall.trials.front().problem;
    failed.problem.trial = {.label = "the timed run", .shape = shape};
    failed.problem.random = false;
    failed.fault = Fault::stopped;
    failed.remark = runs.back().timing.failure;
    overall.trials.push_back(failed);
}

}  // namespace

bench::TimedRun run_to_time(const Worker& worker, ElementType type, const Shape& shape) {
    const Variant& variant = worker.variant();
    const Lesson& lesson = lesson_of(variant);
    return {lesson.name,
            variant.label(),
            label_of(variant),
            worker.executable(),
            type,
            {shape, "", {}, {}},
            variant.name != lesson.solution()};
}

void show_speed(const Judge& judge, const std::optional<Problem>& own, SourceResult& overall) {
    const Lesson& lesson = lesson_of(judge.variant());
    if (!lesson.showcase || !overall.correct() || (own && !own->random)) return;
    const Trial trial =
        own ? Trial{.shape = own->trial.shape, .type = own->type()} : *lesson.showcase;
    const std::vector<Variant> rivals = rivals_of(judge.variant());
    if (!rivals.empty()) show_counts(judge, rivals, trial);
    if (judge.gpu()) show_times(*judge.gpu(), rivals, trial, overall);
}

}  // namespace clinic

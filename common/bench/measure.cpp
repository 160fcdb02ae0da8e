#include "bench/measure.hpp"

#include <algorithm>

#include "support/error.hpp"
#include "support/files.hpp"
#include "support/format.hpp"
#include "support/process.hpp"
#include "support/progress.hpp"

namespace clinic::bench {
namespace {

constexpr double timeout_seconds = 600;

std::string last_line(std::string text) {
    text.erase(text.find_last_not_of('\n') + 1);
    return text.substr(text.rfind('\n') + 1);
}

std::string cause_of(const ProcessResult& process) {
    if (process.timed_out) return sformat("it did not finish in {} seconds", timeout_seconds);
    const std::string line = last_line(process.err);
    return line.empty() ? sformat("it ended with status {}", process.exit_status) : line;
}

bool is_measured(const TimedRun& run) {
    return !run.timing.seconds.empty() || !run.timing.failure.empty();
}

/// Starting CUDA and cuBLAS takes about a second, so one process takes several shapes; but only a
/// few, so that the progress bar moves. Runs that ask for the same thing share one timing.
Card measure_some(const TimedRun& first, const std::vector<TimedRun*>& all, Rival rival) {
    constexpr std::size_t shapes_per_process = 4;
    std::vector<TimedRun*> waiting;
    std::vector<Shape> shapes;
    for (TimedRun* run : all) {
        if (run->worker != first.worker || run->type != first.type || is_measured(*run)) continue;
        waiting.push_back(run);
        const bool is_new = std::count(shapes.begin(), shapes.end(), run->timing.shape) == 0;
        if (is_new && shapes.size() < shapes_per_process) shapes.push_back(run->timing.shape);
    }
    const Timings timings = measure(first.worker, first.type, shapes, rival);
    for (const Timing& timing : timings.shapes) {
        for (TimedRun* run : waiting) {
            if (run->timing.shape == timing.shape) run->timing = timing;
        }
    }
    return timings.card;
}

}  // namespace

Timings measure(const std::filesystem::path& worker, ElementType type,
                const std::vector<Shape>& shapes, Rival rival) {
    const TemporaryDirectory folder;
    const std::filesystem::path file = folder.path() / "timings";
    Command command;
    command.arguments = {worker, "--time", file, std::string(type_name(type)),
                         rival == Rival::required ? "required" : "optional"};
    for (const Shape& shape : shapes) {
        command.arguments.push_back(sformat("{} {} {}", shape.m, shape.n, shape.k));
    }
    // Whatever the user's shell says, cuBLAS is to use the arithmetic that the lessons use.
    command.environment = {{"NVIDIA_TF32_OVERRIDE", "0"},
                           {"CUBLAS_EMULATE_SINGLE_PRECISION", "0"},
                           {"CUBLAS_EMULATE_DOUBLE_PRECISION", "0"}};
    command.timeout_seconds = timeout_seconds;

    const ProcessResult process = run_process(command);
    throw_if_interrupted();
    if (process.exit_status == exit_cannot_run || !std::filesystem::exists(file)) {
        throw CannotRun(cause_of(process));
    }
    Timings timings = decode_timings(read_file(file));
    const std::size_t done = timings.shapes.size();
    if (done < shapes.size()) timings.shapes.push_back({shapes[done], cause_of(process), {}, {}});
    // A CUDA error spoils its process, so the shapes after it get a fresh one.
    if (done + 1 < shapes.size()) {
        const std::vector<Shape> rest(shapes.begin() + static_cast<int>(done) + 1, shapes.end());
        const Timings more = measure(worker, type, rest, rival);
        timings.shapes.insert(timings.shapes.end(), more.shapes.begin(), more.shapes.end());
    }
    return timings;
}

Card measure_all(std::vector<Section>& sections, Rival rival,
                 const std::function<void(const Card&, const Section&)>& done) {
    std::vector<TimedRun*> all;
    for (Section& section : sections) {
        for (TimedRun& run : section.runs) all.push_back(&run);
    }
    Card card;
    ProgressBar progress("timing");
    for (const Section& section : sections) {
        for (const TimedRun& run : section.runs) {
            if (is_measured(run)) continue;
            const auto finished = std::count_if(
                all.begin(), all.end(), [](const TimedRun* each) { return is_measured(*each); });
            progress.set_label("timing " + run.label);
            progress.update(static_cast<double>(finished) / static_cast<double>(all.size()));
            card = measure_some(run, all, rival);
        }
        progress.clear();
        done(card, section);
    }
    return card;
}

}  // namespace clinic::bench

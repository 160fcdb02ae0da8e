#include "entries/attempt.hpp"

#include <algorithm>
#include <tuple>

#include "entries/arrays.hpp"
#include "harness/limits.hpp"
#include "harness/parallel.hpp"
#include "harness/tally.hpp"
#include "harness/worker.hpp"
#include "harness/worker/job.hpp"
#include "support/pattern.hpp"

namespace clinic {
namespace {

/// Starting a worker, starting one thread, and making and comparing one element of a matrix, take
/// as long as this many loads.
constexpr double loads_per_start = 150'000;
constexpr double loads_per_thread = 10;
constexpr double loads_per_element = 3;
/// So does one multiply-add on a tensor core, with its share of moving the fragments.
constexpr double loads_per_tensor_term = 0.1;

constexpr double most_terms_in_full = 1.2e8;

/// A block whose size we tied to the matrices' cannot grow beyond what a GPU has.
bool outgrows_a_block(const TestSubject& subject, const Task& task) {
    if (!task.usage.launch || !subject.given.block.empty()) return false;
    const Xyz block = block_of(subject, task.usage, task.shape);
    return std::int64_t{block.x} * block.y > most_threads_in_a_block;
}

double cost_of(const TestSubject& subject, const Attempt& attempt) {
    if (!attempt.possible) return 0;
    const auto [m, n, k] = attempt.shape;
    double cost = loads_per_start + attempt.loads() +
                  loads_per_element * static_cast<double>(m * k + k * n + m * n) +
                  loads_per_thread * total_of(attempt.run.result.launches, &LaunchSummary::threads);
    if (subject.uses_tensor_cores())
        cost += loads_per_tensor_term *
                std::min(static_cast<double>(attempt.written * k), most_terms_in_full);
    // A call that hangs takes seconds, whatever it loads.
    return attempt.has_error("timeout") ? cost + 400 * loads_per_start : cost;
}

}  // namespace

bool Attempt::passed() const {
    return possible && spoilt == 0 && missed == 0 && !has_error() && run.process.exit_status == 0;
}

bool Attempt::refused() const {
    const auto is_assertion = [](const Finding& finding) {
        return matches_any(finding.message, "*assertion* *aborted*");
    };
    return std::ranges::any_of(run.result.findings, is_assertion) ||
           (possible && written == 0 && run.result.kernels.empty() &&
            run.result.launch_count == 0 && !has_error());
}

bool Attempt::fails_like(const Attempt& other) const {
    const auto signs_of = [](const Attempt& one) {
        return std::tuple(one.refused(), one.read_outside(), one.wrote_outside(), one.missed > 0,
                          one.has_error() ? one.run.result.findings.front().kind : "");
    };
    return failed() && signs_of(*this) == signs_of(other);
}

double Attempt::right_share() const {
    return 1 - static_cast<double>(spoilt + missed) / static_cast<double>(shape.m * shape.n);
}

bool Attempt::has_error(std::string_view kinds) const {
    // What nvcc refuses says nothing about a call.
    return std::ranges::any_of(run.result.findings, [&](const Finding& finding) {
        return finding.severity == Severity::error && finding.kind != "nvcc-refuses" &&
               matches_any(finding.kind, kinds);
    });
}

bool Attempt::read_outside() const {
    return std::ranges::any_of(run.result.launches, &LaunchSummary::read_outside);
}

bool Attempt::wrote_outside() const {
    return std::ranges::any_of(
        run.result.launches, [](const LaunchSummary& launch) { return launch.stores_outside > 0; });
}

double Attempt::loads() const {
    return total_of(run.result.launches, &LaunchSummary::global_loads) +
           total_of(run.result.launches, &LaunchSummary::shared_loads);
}

StagedCall::StagedCall(const TestSubject& subject, const Task& task)
    : call(entry_for(subject, task.usage, task.shape)) {
    const Arrays arrays = arrays_for(subject, task);
    folder.write("a", arrays.a.bytes());
    folder.write("b", arrays.b.bytes());
    folder.write("c", arrays.c.bytes());
    // The call gives each array its own type, so the job's elements are bytes.
    command = job_command(subject.executable, folder.path(), "char", task.shape,
                          task.usage.on_host ? "host" : "device");
    command.environment = {{"CUDA_VISIBLE_DEVICES", "0"}, {worker::hook_variable, "1"}};
    command.directory = folder.path();
    command.capture_limit = std::size_t{1} << 16;
}

SimulationRequest quick_request() {
    SimulationRequest request;
    request.judge_products = false;
    request.ask_nvcc = false;
    return request;
}

Attempt attempt(const TestSubject& subject, const Task& task, SimulationRequest request) {
    Attempt attempt{task};
    attempt.missed = task.shape.m * task.shape.n;
    attempt.possible = !outgrows_a_block(subject, task);
    if (!attempt.possible) return attempt;

    StagedCall staged(subject, task);
    request.call = staged.call;
    // Long enough for a right function on a busy machine. The first counts the processor's time.
    request.block_seconds = 1 + multiply_adds(task.shape) / 4e6;
    staged.command.timeout_seconds = 20 * request.block_seconds;
    if (multiply_adds(task.shape) > most_terms_in_full) {
        request.may_sample = true;
        // A sample of the blocks stands for the rest only if their product is verified. One block
        // alone is launched to show its tile, and the cells that it leaves out are no fault.
        request.judge_products = !task.usage.launch || task.usage.launch->grid != "1";
    }
    attempt.run = sim::simulate(staged.command, request);
    require_fair_run(attempt.run.process, attempt.run.result);

    attempt.lacked_a_function = std::filesystem::exists(staged.folder.path() / "lacking");
    const Arrays given = arrays_for(subject, task);
    const std::optional<Matrix> result =
        read_result(staged.folder.path(), given.c.type(), 1, given.c.cols());
    attempt.missed = 0;
    compare_cells(subject, given, result ? *result : given.c, attempt);
    return attempt;
}

Attempt unless_cut_short(Attempt attempt) {
    if (attempt.run.process.timed_out && !attempt.has_error()) throw OutOfWork();
    return attempt;
}

std::vector<Attempt> attempt_each(TestSubject& subject, const std::vector<Task>& tasks,
                                  const std::function<bool(const Attempt&)>& enough) {
    if (subject.work_left <= 0) throw OutOfWork();
    std::vector<Attempt> attempts(tasks.size());
    std::size_t wanted = tasks.size();
    std::size_t made = 0;
    const auto take = [&](std::size_t i) {
        subject.work_left -= cost_of(subject, attempts[i]);
        subject.launches += attempts[i].run.result.launch_count;
        made = i + 1;
        if (enough && enough(attempts[i])) wanted = made;
        return made == wanted || subject.work_left <= 0;
    };
    const auto make = [&](std::size_t i) {
        attempts[i] = unless_cut_short(attempt(subject, tasks[i]));
    };
    in_parallel(tasks.size(), make, take);
    if (made < wanted) throw OutOfWork();
    attempts.resize(made);
    return attempts;
}

}  // namespace clinic

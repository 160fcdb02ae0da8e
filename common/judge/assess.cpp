#include "judge/assess.hpp"

#include <algorithm>
#include <cmath>
#include <csignal>
#include <cstring>
#include <tuple>
#include <utility>

#include "harness/limits.hpp"
#include "support/format.hpp"
#include "support/pattern.hpp"
#include "support/text.hpp"

namespace clinic {
namespace {

/// The last thing that the program said, cut to fit a line.
std::string last_words(const ProcessResult& process) {
    for (const std::string* text : {&process.err, &process.out}) {
        std::vector<std::string_view> lines = split_lines(*text);
        std::erase(lines, "");
        if (lines.empty()) continue;
        const std::string_view last = lines.back();
        return std::string(last.substr(std::min(last.find_first_not_of(' '), last.size()), 160));
    }
    return "";
}

bool crashed(const ProcessResult& process) {
    return process.exit_status > 128 && process.exit_status < 128 + 32;
}

std::string how_it_stopped(const ProcessResult& process) {
    if (process.timed_out) return "it did not finish in time";
    if (crashed(process)) return sformat("it crashed ({})", strsignal(process.exit_status - 128));
    const std::string words = last_words(process);
    if (words.empty()) return sformat("it stopped with status {} and no word", process.exit_status);
    return sformat("it stopped and said \"{}\"", words);
}

/// A launch that is over in a moment cannot be told from no launch. A host's clock also counts
/// whatever else the machine did meanwhile, so a time may be a little too long.
bool is_true_time(const Times& times) {
    if (times.actual < (times.simulated ? 0.1 : 1)) return true;
    const double slack = times.simulated ? 1.25 : 3;
    return times.reported >= times.actual / slack && times.reported <= times.actual * slack + 2;
}

/// Both `cudaGetErrorName` and `cudaGetErrorString` name the cause.
bool names_cuda_error(const std::string& output) {
    return matches_any(
        output, "*cudaError[A-Z]* *no?CUDA-capable?device* *no?kernel?image* *unknown?error*");
}

/// `abort`, and an exception that nothing catches, are ways to stop on purpose. After a message
/// they stand for an exit with a status other than 0, and are no crash.
void take_abort_as_exit(WorkerResult& run) {
    if (run.process.exit_status != 128 + SIGABRT || last_words(run.process).empty()) return;
    run.process.exit_status = 1;
    std::erase_if(run.simulation.findings,
                  [](const Finding& finding) { return finding.kind == "crash"; });
}

bool leaks(const SimulationResult& simulation) {
    return std::any_of(simulation.findings.begin(), simulation.findings.end(),
                       [](const Finding& finding) {
                           return finding.kind == "lifetime" && finding.severity != Severity::error;
                       });
}

/// Whether a kernel computed the product, and nothing at all arrived in the host's array.
bool stayed_on_the_gpu(const TrialResult& result) {
    const std::vector<LaunchSummary>& launches = result.simulation.launches;
    const bool computed = std::any_of(launches.begin(), launches.end(), [](const auto& launch) {
        return launch.verdict == Verdict::right;
    });
    return computed && !result.comparison.right() && !has_error(result.simulation.findings) &&
           result.c->bytes() == blank_result(result.problem).bytes();
}

/// Takes all but the process from the run.
TrialResult unjudged_result(const Problem& problem, WorkerResult& run) {
    TrialResult result;
    static_cast<Answer&>(result) = std::move(run.answer);
    result.problem = problem;
    result.output = run.process.out + run.process.err;
    result.times = run.times;
    result.simulation = std::move(run.simulation);
    result.simulated = problem.trial.shape;
    return result;
}

/// A TrialResult's fault and remark.
using Assessment = std::pair<Fault, std::string>;

Assessment of_product(const Contract& contract, const ProcessResult& process,
                      const TrialResult& result) {
    const KindTraits traits = traits_of(contract.kind);
    if (process.exit_status != 0) return {Fault::stopped, how_it_stopped(process)};
    if (!result.fault_in_text.empty()) return {Fault::wrong_text, result.fault_in_text};
    if (!result.c) return {Fault::stopped, "it ended without a result"};
    if (traits.copies_back && stayed_on_the_gpu(result)) {
        return {Fault::wrong_result,
                "a kernel stored its result on the GPU, but c on the host is as it was: copy "
                "the result back, with cudaMemcpyDeviceToHost"};
    }
    if (!result.comparison.right()) return {Fault::wrong_result, ""};
    if (traits.times_itself) {
        if (!result.times) return {Fault::stopped, "it ended before time_launch returned"};
        if (!is_true_time(*result.times))
            return {Fault::wrong_time, "the product is right, but the time is not"};
    }
    if (has_error(result.simulation.findings)) return {Fault::broke_a_rule, ""};
    if (contract.must_free && leaks(result.simulation)) return {Fault::leaked, ""};
    return {Fault::none, ""};
}

Assessment of_stop(const ProcessResult& process, const TrialResult& result) {
    const std::string& left = result.left_behind;
    if (process.exit_status == 0) {
        return {Fault::carried_on, sformat("it {} and exited with status 0, as if all were well",
                                           left.empty() ? "carried on" : "wrote " + left)};
    }
    const std::string stop = how_it_stopped(process);
    if (process.timed_out || crashed(process) || last_words(process).empty())
        return {Fault::carried_on, stop};
    if (!left.empty()) return {Fault::carried_on, stop + ", but it left " + left};
    if (has_error(result.simulation.findings))
        return {Fault::carried_on, stop + ", but only after it had carried on"};
    const bool cuda_failed = result.problem.trial.condition != Condition::broken_input;
    if (cuda_failed && !names_cuda_error(result.output))
        return {Fault::carried_on, stop + ", which does not name the CUDA error"};
    return {Fault::none, stop};
}

}  // namespace

TrialResult assess(const Contract& contract, const Problem& problem, WorkerResult run) {
    TrialResult result = unjudged_result(problem, run);
    std::tie(result.fault, result.remark) = of_product(contract, run.process, result);
    return result;
}

TrialResult assess_stop(const Problem& problem, WorkerResult run) {
    take_abort_as_exit(run);
    TrialResult result = unjudged_result(problem, run);
    std::tie(result.fault, result.remark) = of_stop(run.process, result);
    // A program that stopped gives no answer, whatever its array holds.
    if (run.process.exit_status != 0) static_cast<Answer&>(result) = {};
    return result;
}

std::string doubt_about_launches(const Problem& problem, const SimulationResult& simulation) {
    const Shape& shape = problem.trial.shape;
    // The simulator cannot tell a tiny product from other arithmetic, and lists only so many
    // launches.
    const bool tiny = shape.m * shape.n < 4 || shape.k < 4;
    if (tiny || simulation.launch_count > std::ssize(simulation.launches)) return "";

    // Partial sums that a second kernel adds up are no product by themselves. But like any product
    // they take a load for every few multiply-adds, or else tensor cores, which a kernel that
    // copies an answer does not.
    const auto is_partial = [&](const LaunchSummary& launch) {
        const auto loads = static_cast<double>(launch.global_loads + launch.shared_loads);
        const bool on_tensor_cores = launch.mma_terms + launch.wmma_terms > 0;
        return simulation.launch_count > 1 &&
               (on_tensor_cores || loads >= multiply_adds(shape) / 32);
    };
    double work = 0;
    std::int64_t loaded = 0;
    for (const LaunchSummary& launch : simulation.launches) {
        if (launch.verdict == Verdict::none && !is_partial(launch)) continue;
        loaded += launch.global_load_bytes;
        work += multiply_adds(launch.verdict == Verdict::right ? launch.shape : shape);
    }
    if (loaded == 0) return "none of its kernels multiplies matrices";
    const std::int64_t inputs = (shape.m * shape.k + shape.k * shape.n) *
                                static_cast<std::int64_t>(element_size(problem.type()));
    if (loaded >= inputs && work >= multiply_adds(shape)) return "";
    return "its kernels compute a smaller product than this one";
}

std::string doubt_about_idle_run(const TrialResult& idle) {
    if (!idle.c) return "";
    const Reference& reference = *idle.problem.reference;
    std::int64_t right = 0;
    for (int row = 0; row < reference.rows(); ++row) {
        for (int col = 0; col < reference.cols(); ++col) {
            const Expected* expected = reference.find(row, col);
            const bool informative =
                expected != nullptr && !expected->accepts(0) && std::abs(expected->value) > 1e-3;
            if (informative && !idle.comparison.is_wrong(row, col)) ++right;
        }
    }
    if (right == 0) return "";
    return sformat("{} came out right even when no kernel was allowed to run",
                   counted(right, "cell"));
}

}  // namespace clinic

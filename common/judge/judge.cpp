#include "judge/judge.hpp"

#include "harness/limits.hpp"
#include "judge/assess.hpp"
#include "support/format.hpp"

namespace clinic {
namespace {

/// No source for these lessons needs this many CUDA calls on a small product.
constexpr int most_calls = 200;
/// How many wrong results may go by without a finding before the trials end all the same.
constexpr int most_failures = 3;

/// The problem itself, or a smaller one of random numbers if it would take long to simulate.
Problem twin_for_simulator(const Contract& contract, const Problem& problem) {
    Trial trial = problem.trial;
    trial.shape = quick_to_simulate(contract, trial.shape);
    return trial.shape == problem.trial.shape ? problem
                                              : make_problem(contract, trial, problem.seed);
}

/// Gives a GPU's result the simulator's findings, and its objection if it has one.
TrialResult combine(TrialResult on_gpu, TrialResult simulated) {
    if (on_gpu.passed() && !simulated.passed()) {
        const bool by_luck = simulated.remark.empty() || simulated.fault == Fault::stopped;
        on_gpu.fault = by_luck ? Fault::broke_a_rule : simulated.fault;
        if (!has_error(simulated.simulation.findings)) {
            on_gpu.remark =
                "on the simulator it fails: " +
                (simulated.remark.empty() ? name_of(simulated.fault) : simulated.remark);
            on_gpu.times = simulated.times;
        }
    }
    on_gpu.simulation = std::move(simulated.simulation);
    on_gpu.simulated = simulated.simulated;
    return on_gpu;
}

}  // namespace

Problem make_problem(const Contract& contract, Trial trial, const Backend& backend,
                     std::uint64_t seed) {
    if (backend.gpu) trial.shape = trial.gpu_shape.value_or(trial.shape);
    return make_problem(contract, trial, seed);
}

Judge::Judge(const Variant& variant, const Backend& backend) : simulator_(variant, Backend{}) {
    if (backend.gpu) gpu_.emplace(variant, backend);
}

TrialResult Judge::run(const Problem& problem) const {
    if (problem.trial.condition == Condition::failing_calls) return fail_each_call(problem);
    if (!gpu_) return simulate(problem);
    return combine(run_on(*gpu_, problem), simulate(twin_for_simulator(contract(), problem)));
}

SourceResult Judge::run_all(bool until_failure) const {
    const bool own = variant().is_own();
    const std::uint64_t seed = own ? fresh_seed() : story_seed;
    std::vector<Trial> trials = contract().trials;
    if (own) {
        trials.push_back({.label = "a random shape",
                          .shape = random_shape(contract(), seed),
                          .printer = trials.front().printer});
    }
    const Backend& backend = gpu_ ? gpu_->backend() : simulator_.backend();
    // Finding the terms of a wrong kernel with large tiles takes many seconds, so do it only once.
    until_failure |= own && traits_of(contract().kind).large_tiles;
    SourceResult overall = {variant(), {}};
    int failures = 0;
    for (const Trial& trial : trials) {
        overall.trials.push_back(run(make_problem(contract(), trial, backend, seed)));
        const TrialResult& last = overall.trials.back();
        if (!until_failure || last.passed()) continue;
        // A tiny or square product can hide which terms are wrong, and another may show it.
        if (!last.unexplained() || ++failures == most_failures) break;
    }
    return overall;
}

std::optional<Trace> Judge::trace(const Problem& problem, TraceRequest request) const {
    SimulationRequest simulation;
    simulation.trace = request;
    return simulator_.run(problem, simulation).simulation.trace;
}

TrialResult Judge::run_on(const Worker& worker, const Problem& problem) const {
    if (problem.trial.condition != Condition::normal)
        return assess_stop(problem, worker.run(problem));
    return assess(contract(), problem, worker.run(problem));
}

TrialResult Judge::simulate(const Problem& problem) const {
    TrialResult result = run_on(simulator_, problem);
    const bool suspect = variant().is_own() && problem.trial.condition == Condition::normal;
    if (!suspect || !result.passed()) return result;
    if (const std::string doubt = doubt_about_work(result); !doubt.empty()) {
        result.fault = Fault::on_the_host;
        result.remark = sformat(
            "the numbers are right, but {}: the product must be computed on "
            "the GPU, not on the host",
            doubt);
    }
    return result;
}

std::string Judge::doubt_about_work(const TrialResult& result) const {
    const Problem& problem = result.problem;
    if (result.simulation.launch_count == 0) return "it launched no kernel";
    // Inputs that are not random may make a cell right with no work at all.
    if (!problem.random) return "";
    std::string doubt = doubt_about_launches(problem, result.simulation);
    if (!doubt.empty()) return doubt;
    SimulationRequest request;
    request.idle_kernels = true;
    return doubt_about_idle_run(assess(contract(), problem, simulator_.run(problem, request)));
}

TrialResult Judge::fail_each_call(const Problem& problem) const {
    std::optional<TrialResult> failure;
    SimulationRequest request;
    for (int call = 1;; ++call) {
        request.failing_call = call;
        const WorkerResult run = simulator_.run(problem, request);
        TrialResult result = assess(contract(), problem, run);
        // A run in which all went well had fewer calls than that, so each has now failed once.
        if (result.passed() || call > most_calls) {
            result.fault = Fault::none;
            result.remark = sformat("it stopped with the error's name at each of its {}",
                                    counted(call - 1, "call"));
            result.c.reset();
            return failure.value_or(result);
        }
        result = assess_stop(problem, run);
        if (result.passed()) continue;
        result.remark = sformat("when CUDA call number {} failed, {}", call, result.remark);
        result.c.reset();
        // A failure that goes wholly unnoticed is the worst, and the one to show.
        if (run.process.exit_status == 0 || run.process.timed_out) return result;
        if (!failure) failure = std::move(result);
    }
}

}  // namespace clinic

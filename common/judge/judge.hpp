/// @file
/// Puts a source through trials. Stories, `--variant` and exercises all use this one judge.
#pragma once

#include <optional>
#include <vector>

#include "harness/worker.hpp"
#include "judge/trial_result.hpp"
#include "protocol/trace.hpp"

namespace clinic {

/// The seed of the lessons' own trials, so that a story reads the same every time.
constexpr std::uint64_t story_seed = 1;

/// A trial as it runs on this backend.
Problem make_problem(const Contract& contract, Trial trial, const Backend& backend,
                     std::uint64_t seed);

/// Judges one source. The result is the backend's, and the findings are always the simulator's.
class Judge {
public:
    /// Compiles the source if it is the learner's. Throws BadInput or CannotRun.
    Judge(const Variant& variant, const Backend& backend);

    /// One trial. The learner's source must also show that its kernels did the work.
    [[nodiscard]] TrialResult run(const Problem& problem) const;

    /// All of the lesson's trials. The learner's source gets fresh random numbers and one more
    /// trial of a random shape. With `until_failure`, the first trial that fails is the last, but a
    /// wrong result that no finding explains is followed by a few more.
    [[nodiscard]] SourceResult run_all(bool until_failure = false) const;

    /// What the threads did, on the simulator. Nothing if no kernel was launched.
    [[nodiscard]] std::optional<Trace> trace(const Problem& problem, TraceRequest request) const;

    /// The source.
    [[nodiscard]] const Variant& variant() const { return simulator_.variant(); }
    /// The source as built for the simulator.
    [[nodiscard]] const Worker& simulator() const { return simulator_; }
    /// The source as built for the GPU, if that is the backend.
    [[nodiscard]] const std::optional<Worker>& gpu() const { return gpu_; }

private:
    [[nodiscard]] const Contract& contract() const { return variant().contract; }
    [[nodiscard]] TrialResult run_on(const Worker& worker, const Problem& problem) const;
    [[nodiscard]] TrialResult simulate(const Problem& problem) const;
    [[nodiscard]] TrialResult fail_each_call(const Problem& problem) const;
    [[nodiscard]] std::string doubt_about_work(const TrialResult& result) const;

    Worker simulator_;
    std::optional<Worker> gpu_;
};

}  // namespace clinic

/// @file
/// Runs one source on one backend, in a child process, so that no crash can take a lesson down.
#pragma once

#include <filesystem>
#include <memory>
#include <optional>
#include <string_view>

#include "harness/backend.hpp"
#include "harness/contract.hpp"
#include "harness/problem.hpp"
#include "harness/transport.hpp"
#include "protocol/simulation.hpp"
#include "support/process.hpp"

namespace clinic {

/// What `time_launch` answered, beside the truth.
struct Times {
    double reported = 0;     ///< In milliseconds.
    double actual = 0;       ///< In milliseconds: between two events, or by the simulator's clock.
    bool simulated = false;  ///< Both are by the simulator's clock.
};

/// What came back from one run of a worker.
struct WorkerResult {
    ProcessResult process;        ///< How it ended, and what it printed along the way.
    SimulationResult simulation;  ///< Empty on a GPU.
    Answer answer;                ///< The product that it left.
    std::optional<Times> times;   ///< If the source times itself.
};

/// The command that has a worker do one job on the files in a folder. `worker/job.hpp` describes
/// the type and the mode.
Command job_command(const std::filesystem::path& worker, const std::filesystem::path& folder,
                    std::string_view type, const Shape& shape, std::string_view mode);

/// Throws CannotRun if a job ended through no fault of its source: at a limit of the simulator, or
/// in the harness.
void require_fair_run(const ProcessResult& process, const SimulationResult& simulation);

/// A source, ready to run on a backend.
class Worker {
public:
    /// Finds the executable of a lesson's own source, or compiles the learner's. Throws BadInput
    /// or CannotRun.
    Worker(Variant variant, Backend backend);

    /// Runs it on a problem. The request matters only to the simulator. Throws CannotRun.
    [[nodiscard]] WorkerResult run(const Problem& problem, SimulationRequest request = {}) const;

    /// The source.
    [[nodiscard]] const Variant& variant() const { return variant_; }
    /// Where it runs.
    [[nodiscard]] const Backend& backend() const { return backend_; }
    /// The program itself.
    [[nodiscard]] const std::filesystem::path& executable() const { return executable_; }

private:
    [[nodiscard]] Command command(const Problem& problem,
                                  const std::filesystem::path& folder) const;

    Variant variant_;
    Backend backend_;
    std::shared_ptr<TemporaryDirectory> build_folder_;
    std::filesystem::path executable_;
};

}  // namespace clinic

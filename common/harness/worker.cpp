#include "harness/worker.hpp"

#include <cstdlib>
#include <string>

#include "harness/builder.hpp"
#include "harness/limits.hpp"
#include "harness/worker/job.hpp"
#include "simulator/driver/simulate.hpp"
#include "support/error.hpp"
#include "support/format.hpp"

namespace clinic {
namespace {

namespace fs = std::filesystem;

std::optional<Times> read_times(const fs::path& folder) {
    const std::optional<std::string> text = read_if_there(folder / "times");
    if (!text) return std::nullopt;
    char* second = nullptr;
    const double reported = std::strtod(text->c_str(), &second);
    return Times{reported, std::strtod(second, nullptr)};
}

/// Long enough for any right program on a busy machine, and no longer.
double patience(const Variant& variant, const Backend& backend, const Shape& shape) {
    const Kind kind = variant.contract.kind;
    const double per_second =
        backend.gpu ? transport_of(kind).capacity().gpu_terms_per_second : 1e6;
    // A kernel with large tiles works through all of each, however little of it lies in the matrix.
    const bool slow = backend.gpu || traits_of(kind).large_tiles;
    // To start a thread for a cell takes as long as many multiply-adds.
    return (slow ? 60 : 10) + multiply_adds({shape.m, shape.n, shape.k + 20}) / per_second;
}

}  // namespace

Command job_command(const fs::path& worker, const fs::path& folder, std::string_view type,
                    const Shape& shape, std::string_view mode) {
    return {.arguments = {worker, folder, std::string(type), std::to_string(shape.m),
                          std::to_string(shape.n), std::to_string(shape.k), std::string(mode)},
            .capture_limit = std::size_t{1} << 20};
}

void require_fair_run(const ProcessResult& process, const SimulationResult& simulation) {
    throw_if_interrupted();
    if (!simulation.unsupported.empty()) throw CannotRun(simulation.unsupported);
    if (process.exit_status == worker::harness_failed)
        throw CannotRun(process.err.substr(0, process.err.find('\n')));
}

Worker::Worker(Variant variant, Backend backend)
    : variant_(std::move(variant)), backend_(std::move(backend)) {
    if (variant_.is_own()) {
        build_folder_ = std::make_shared<TemporaryDirectory>();
        executable_ = build_folder_->path() / "worker";
        build_worker(variant_, backend_, executable_);
    } else {
        executable_ = backend_.workers() / sformat("{}_{}", variant_.contract.name, variant_.name);
    }
}

Command Worker::command(const Problem& problem, const fs::path& folder) const {
    const Trial& trial = problem.trial;
    Command command = job_command(executable_, folder, type_name(problem.type()), trial.shape,
                                  trial.printer == Printer::list ? "list" : "matrix");
    if (variant_.is_own()) command.timeout_seconds = patience(variant_, backend_, trial.shape);
    // Someone who hides their GPU to get the simulator does not mean to hide the simulator too.
    if (!backend_.gpu) command.environment["CUDA_VISIBLE_DEVICES"] = "0";
    if (trial.condition == Condition::no_device) command.environment["CUDA_VISIBLE_DEVICES"] = "";
    return command;
}

WorkerResult Worker::run(const Problem& problem, SimulationRequest request) const {
    const TemporaryDirectory folder;
    const Transport& transport = transport_of(variant_.contract.kind);
    transport.write_inputs(problem, folder.path());
    WorkerResult run;
    if (backend_.gpu) {
        run.process = run_process(command(problem, folder.path()));
    } else {
        request.spec = row_major_product(transport.as_run(problem.trial.shape), problem.type());
        request.multiprocessors = problem.trial.multiprocessors;
        sim::Simulation simulation = sim::simulate(command(problem, folder.path()), request);
        run.process = std::move(simulation.process);
        run.simulation = std::move(simulation.result);
        // A slow program is advised to take a longer --timeout, which only `clinic check` has.
        for (Finding& finding : run.simulation.findings) {
            if (finding.kind == "timeout" && finding.severity != Severity::error)
                finding.advice.clear();
        }
    }
    require_fair_run(run.process, run.simulation);
    run.answer = transport.read_answer(problem, folder.path());
    run.times = read_times(folder.path());
    if (run.times && !run.simulation.launches.empty()) {
        run.times->actual = 1000 * run.simulation.launches.front().clock_seconds;
        run.times->simulated = true;
    }
    return run;
}

}  // namespace clinic

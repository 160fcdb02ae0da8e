#include "harness/worker.hpp"

#include <cstdlib>
#include <limits>

#include "harness/builder.hpp"
#include "harness/limits.hpp"
#include "harness/worker/job.hpp"
#include "simulator/driver/simulate.hpp"
#include "support/error.hpp"
#include "support/format.hpp"
#include "support/program.hpp"

namespace clinic {
namespace {

namespace fs = std::filesystem;

void write_inputs(const Contract& contract, const Problem& problem, const fs::path& folder) {
    if (contract.kind == Kind::files) {
        write_data_txt(problem, folder);
        return;
    }
    replace_file(folder / "a", problem.a->bytes());
    replace_file(folder / "b", problem.b->bytes());
    replace_file(folder / "c", blank_result(problem).bytes());
}

std::optional<std::string> read_if_there(const fs::path& path) {
    if (!fs::exists(path)) return std::nullopt;
    return read_file(path);
}

void read_outputs(const Problem& problem, const fs::path& folder, WorkerResult& run) {
    const Reference& reference = *problem.reference;
    const std::size_t bytes = element_size(problem.type()) * reference.rows() * reference.cols();
    if (auto c = read_if_there(folder / "result"); c && c->size() == bytes) {
        run.c =
            Matrix::from_bytes(problem.type(), reference.rows(), reference.cols(), std::move(*c));
    }
    run.printed = read_if_there(folder / "printed");
    if (!run.printed) run.printed = read_if_there(folder / "output.txt");
    if (const auto times = read_if_there(folder / "times")) {
        char* second = nullptr;
        const double reported = std::strtod(times->c_str(), &second);
        run.times = {reported, std::strtod(second, nullptr)};
    }
}

/// Long enough for any right program on a busy machine, and no longer.
double patience(const Variant& variant, const Backend& backend, const Shape& shape) {
    const double per_second = backend.gpu && variant.contract.kind != Kind::files ? 1e9 : 1e6;
    // A kernel with large tiles works through all of each, however little of it lies in the matrix.
    const bool slow = backend.gpu || variant.contract.kind == Kind::launch;
    // To start a thread for a cell takes as long as many multiply-adds.
    return (slow ? 60 : 10) + multiply_adds({shape.m, shape.n, shape.k + 20}) / per_second;
}

}  // namespace

double poison(ElementType type) {
    if (type == ElementType::int32) return std::numeric_limits<int>::min() + 0xBAD;
    return std::numeric_limits<double>::quiet_NaN();
}

Matrix blank_result(const Problem& problem) {
    return {problem.type(), problem.reference->rows(), problem.reference->cols(),
            problem.trial.zeroed ? 0 : poison(problem.type())};
}

Worker::Worker(Variant variant, Backend backend)
    : variant_(std::move(variant)), backend_(std::move(backend)) {
    if (variant_.is_own()) {
        build_folder_ = std::make_shared<TemporaryDirectory>();
        executable_ = build_folder_->path() / "worker";
        build_worker(variant_, backend_, executable_);
    } else {
        executable_ = prefix() / "lib/clinic/workers" / backend_.name() /
                      sformat("{}_{}", variant_.contract.name, variant_.name);
    }
}

Command Worker::command(const Problem& problem, const fs::path& folder) const {
    const Trial& trial = problem.trial;
    Command command;
    command.arguments = {executable_,
                         folder,
                         std::string(type_name(problem.type())),
                         std::to_string(trial.shape.m),
                         std::to_string(trial.shape.n),
                         std::to_string(trial.shape.k),
                         trial.printer == Printer::list ? "list" : "matrix"};
    command.capture_limit = std::size_t{1} << 20;
    if (variant_.is_own()) command.timeout_seconds = patience(variant_, backend_, trial.shape);
    // Someone who hides their GPU to get the simulator does not mean to hide the simulator too.
    if (!backend_.gpu) command.environment["CUDA_VISIBLE_DEVICES"] = "0";
    if (trial.condition == Condition::no_device) command.environment["CUDA_VISIBLE_DEVICES"] = "";
    return command;
}

WorkerResult Worker::run(const Problem& problem, SimulationRequest request) const {
    const TemporaryDirectory folder;
    write_inputs(variant_.contract, problem, folder.path());
    WorkerResult run;
    if (backend_.gpu) {
        run.process = run_process(command(problem, folder.path()));
    } else {
        request.spec =
            row_major_product(as_run(variant_.contract, problem.trial.shape), problem.type());
        request.multiprocessors = problem.trial.multiprocessors;
        sim::Simulation simulation = sim::simulate(command(problem, folder.path()), request);
        run.process = std::move(simulation.process);
        run.simulation = std::move(simulation.result);
        // The simulator's advice names --timeout, which only `clinic check` has.
        for (Finding& finding : run.simulation.findings) {
            if (finding.kind == "timeout") finding.advice = "look for a loop that never ends";
        }
    }
    throw_if_interrupted();
    if (!run.simulation.unsupported.empty()) throw CannotRun(run.simulation.unsupported);
    if (run.process.exit_status == worker::harness_failed) {
        throw CannotRun(run.process.err.substr(0, run.process.err.find('\n')));
    }
    read_outputs(problem, folder.path(), run);
    if (run.times && !run.simulation.launches.empty()) {
        run.times->actual = 1000 * run.simulation.launches.front().clock_seconds;
        run.times->simulated = true;
    }
    return run;
}

}  // namespace clinic

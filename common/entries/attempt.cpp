#include "entries/attempt.hpp"

#include <algorithm>
#include <atomic>
#include <future>
#include <thread>

#include "harness/limits.hpp"
#include "harness/worker/job.hpp"
#include "matrix/compare.hpp"
#include "matrix/random.hpp"
#include "simulator/driver/sources.hpp"
#include "support/error.hpp"
#include "support/format.hpp"
#include "support/pattern.hpp"

namespace clinic {
namespace {

/// Starting a worker, starting one thread, and making and comparing one element of a matrix, take
/// as long as this many loads.
constexpr double loads_per_start = 150'000;
constexpr double loads_per_thread = 10;
constexpr double loads_per_element = 3;

constexpr double most_terms_in_full = 1.2e8;

/// The three arrays as they lie in memory, each as one row.
struct Arrays {
    Matrix a;
    Matrix b;
    Matrix c;
};

/// The inputs are eighths, whose sums no order of adding rounds and no integer holds. What c holds
/// is far from any product, so that a cell that was not written shows.
Arrays arrays_for(ElementType type, const Shape& shape) {
    Random random(1);
    const auto row_of = [&](std::int64_t count, auto value) {
        Matrix row(type, 1, static_cast<int>(count));
        for (int i = 0; i < row.cols(); ++i) row.set(0, i, value());
        return row;
    };
    const auto input = [&] {
        const double size = random.between(1, 9);
        return is_integer(type) ? size : size / (random.between(0, 1) == 0 ? 8 : -8);
    };
    return {row_of(shape.m * shape.k, input), row_of(shape.k * shape.n, input),
            row_of(shape.m * shape.n, [&] { return 4.0 * random.between(25'000, 30'000); })};
}

Matrix as_matrix(const Matrix& flat, std::int64_t rows, std::int64_t cols, bool by_columns) {
    Matrix matrix(flat.type(), static_cast<int>(rows), static_cast<int>(cols));
    for (int row = 0; row < rows; ++row) {
        for (int col = 0; col < cols; ++col) {
            const std::int64_t at = by_columns ? col * rows + row : row * cols + col;
            matrix.set(row, col, flat.at(0, static_cast<int>(at)));
        }
    }
    return matrix;
}

/// The factors that a function may apply, the likeliest first.
std::vector<std::pair<double, double>> scalings_for(const Usage& usage) {
    const auto [x, y] = factors;
    std::vector<std::pair<double, double>> scalings;
    if (usage.roles.find('y') != std::string::npos) scalings = {{x, y}, {y, x}, {1, y}};
    if (usage.roles.find('x') != std::string::npos)
        scalings.insert(scalings.end(), {{x, 0}, {x, 1}, {1, x}});
    scalings.insert(scalings.end(), {{1, 0}, {1, 1}});
    return scalings;
}

/// The convention that explains the most of some written cells, or the plainest if none does.
Convention convention_of(const Task& task, const Arrays& given, const Matrix& result) {
    constexpr std::size_t sample = 24;
    std::vector<int> cells;
    for (int i = 0; i < result.cols(); ++i) {
        if (result.at(0, i) != given.c.at(0, i)) cells.push_back(i);
    }
    const std::size_t count = std::min(cells.size(), sample);
    const auto [m, n, k] = task.shape;
    const std::vector<std::pair<double, double>> scalings = scalings_for(task.usage);
    Convention best = {.alpha = scalings.front().first, .beta = scalings.front().second};
    std::size_t most = count / 2;
    for (const unsigned bits : {0U, 7U, 2U, 1U, 4U, 3U, 5U, 6U}) {
        Convention convention = {(bits & 1U) != 0, (bits & 2U) != 0, (bits & 4U) != 0};
        const Matrix a = as_matrix(given.a, m, k, convention.a_by_columns);
        const Matrix b = as_matrix(given.b, k, n, convention.b_by_columns);
        for (const auto& [alpha, beta] : scalings) {
            std::size_t right = 0;
            for (std::size_t i = 0; i < count; ++i) {
                const int cell = cells[i * cells.size() / count];
                const auto row = static_cast<int>(convention.c_by_columns ? cell % m : cell / n);
                const auto col = static_cast<int>(convention.c_by_columns ? cell / m : cell % n);
                const double sum = (result.at(0, cell) - beta * given.c.at(0, cell)) / alpha;
                right += reference_cell(a, b, row, col).accepts(sum) ? 1 : 0;
            }
            if (right <= most) continue;
            most = right;
            best = convention;
            best.alpha = alpha;
            best.beta = beta;
            if (most == count) return best;
        }
    }
    return best;
}

void compare_cells(const Arrays& given, const Matrix& result, Attempt& attempt) {
    const auto [m, n, k] = attempt.shape;
    if (!attempt.usage.convention) attempt.usage.convention = convention_of(attempt, given, result);
    const auto [a_by_columns, b_by_columns, c_by_columns, alpha, beta] = *attempt.usage.convention;
    const Matrix before = as_matrix(given.c, m, n, c_by_columns);
    const Matrix after = as_matrix(result, m, n, c_by_columns);
    Matrix sums(ElementType::float64, after.rows(), after.cols());
    for (int row = 0; row < m; ++row) {
        for (int col = 0; col < n; ++col)
            sums.set(row, col, (after.at(row, col) - beta * before.at(row, col)) / alpha);
    }
    const Reference reference = Reference::sampled(as_matrix(given.a, m, k, a_by_columns),
                                                   as_matrix(given.b, k, n, b_by_columns), 1);
    const Comparison comparison = compare(sums, reference);
    attempt.explanation = comparison.explanation;
    for (int row = 0; row < m; ++row) {
        for (int col = 0; col < n; ++col) {
            const bool changed = after.at(row, col) != before.at(row, col);
            // Outside the reference's sample too, only a sum of 0 that is added leaves a cell be.
            const bool wrong = comparison.is_wrong(row, col) || (!changed && beta != 1);
            if (wrong && !changed && attempt.spoilt + attempt.missed == 0)
                attempt.explanation = sformat("cell ({},{}) is never written", row, col);
            if (wrong) ++(changed ? attempt.spoilt : attempt.missed);
            if (!changed) continue;
            ++attempt.written;
            attempt.rows = row + 1;
            attempt.cols = std::max<std::int64_t>(attempt.cols, col + 1);
        }
    }
}

/// A block whose size we tied to the matrices' cannot grow beyond what a GPU has.
bool outgrows_a_block(const Subject& subject, const Task& task) {
    constexpr std::uint64_t most_threads = 1024;
    if (!task.usage.launch || !subject.given.block.empty()) return false;
    const Xyz block =
        entry_for(subject, task.usage, task.shape).geometry.value_or(Geometry{}).block;
    return std::uint64_t{block.x} * block.y > most_threads;
}

double cost_of(const Attempt& attempt) {
    if (!attempt.possible) return 0;
    const auto [m, n, k] = attempt.shape;
    double cost = loads_per_start + attempt.loads() +
                  loads_per_element * static_cast<double>(m * k + k * n + m * n);
    for (const LaunchSummary& launch : attempt.run.result.launches)
        cost += loads_per_thread * static_cast<double>(launch.threads);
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
    return possible && !passed() && signs_of(*this) == signs_of(other);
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
    double count = 0;
    for (const LaunchSummary& launch : run.result.launches)
        count += static_cast<double>(launch.global_loads + launch.shared_loads);
    return count;
}

StagedCall::StagedCall(const Subject& subject, const Task& task)
    : call(entry_for(subject, task.usage, task.shape)) {
    const Arrays arrays = arrays_for(subject.type(), task.shape);
    sim::write_scratch_file(folder.path() / "a", arrays.a.bytes());
    sim::write_scratch_file(folder.path() / "b", arrays.b.bytes());
    sim::write_scratch_file(folder.path() / "c", arrays.c.bytes());
    command.arguments = {subject.executable,
                         folder.path(),
                         std::string(type_name(subject.type())),
                         std::to_string(task.shape.m),
                         std::to_string(task.shape.n),
                         std::to_string(task.shape.k),
                         task.usage.on_host ? "host" : "device"};
    command.environment = {{"CUDA_VISIBLE_DEVICES", "0"}, {worker::stowaway_variable, "1"}};
    command.directory = folder.path();
    command.capture_limit = std::size_t{1} << 16;
}

SimulationRequest quick_request() {
    SimulationRequest request;
    request.judge_products = false;
    request.ask_nvcc = false;
    return request;
}

Attempt attempt(const Subject& subject, const Task& task, SimulationRequest request) {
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
    throw_if_interrupted();
    if (!attempt.run.result.unsupported.empty()) throw CannotRun(attempt.run.result.unsupported);
    if (attempt.run.process.exit_status == worker::harness_failed)
        throw CannotRun(
            sformat("{}: {}", subject.entry.name,
                    attempt.run.process.err.substr(0, attempt.run.process.err.find('\n'))));

    const Arrays given = arrays_for(subject.type(), task.shape);
    const std::filesystem::path file = staged.folder.path() / "result";
    std::string bytes = std::filesystem::exists(file) ? read_file(file) : "";
    if (bytes.size() != given.c.bytes().size()) bytes = given.c.bytes();
    attempt.missed = 0;
    compare_cells(given, Matrix::from_bytes(subject.type(), 1, given.c.cols(), std::move(bytes)),
                  attempt);
    return attempt;
}

std::vector<Attempt> attempt_each(Subject& subject, const std::vector<Task>& tasks,
                                  const std::function<bool(const Attempt&)>& enough) {
    std::vector<std::promise<Attempt>> promises(tasks.size());
    std::atomic<std::size_t> next = 0;
    const auto work = [&](const std::stop_token& stop) {
        for (std::size_t i = 0; !stop.stop_requested() && (i = next++) < tasks.size();) {
            try {
                promises[i].set_value(attempt(subject, tasks[i]));
            } catch (...) {
                promises[i].set_exception(std::current_exception());
            }
        }
    };
    std::vector<std::future<Attempt>> futures;
    futures.reserve(promises.size());
    for (std::promise<Attempt>& promise : promises) futures.push_back(promise.get_future());
    if (subject.work_left <= 0) throw OutOfWork();
    std::vector<std::jthread> workers(std::clamp(std::thread::hardware_concurrency(), 1U, 8U));
    for (std::jthread& worker : workers) worker = std::jthread(work);

    std::vector<Attempt> attempts;
    for (std::future<Attempt>& future : futures) {
        attempts.push_back(future.get());
        subject.work_left -= cost_of(attempts.back());
        subject.launches += attempts.back().run.result.launch_count;
        if (attempts.size() == tasks.size() || (enough && enough(attempts.back()))) break;
        if (subject.work_left <= 0) throw OutOfWork();
    }
    next = tasks.size();
    return attempts;
}

}  // namespace clinic

#include "harness/timer/timer.hpp"

#include <algorithm>
#include <cstdio>
#include <sstream>

#include "harness/timer/cublas.hpp"
#include "harness/timer/device.hpp"
#include "harness/worker/adapter.hpp"
#include "matrix/compare.hpp"
#include "matrix/random.hpp"
#include "support/error.hpp"
#include "support/files.hpp"
#include "support/format.hpp"
#include "support/stopwatch.hpp"

namespace clinic::bench {
namespace {

using Launcher = std::function<void()>;

constexpr std::uint64_t seed = 1;
constexpr double warm_up_seconds = 0.1;
constexpr double timing_seconds = 0.6;
constexpr std::size_t fewest_launches = 5;
constexpr std::size_t most_launches = 101;

std::size_t bytes_of(ElementType type, std::int64_t rows, std::int64_t cols) {
    return static_cast<std::size_t>(rows * cols) * element_size(type);
}

/// Fills the inputs with random numbers, and returns what their product should be.
Reference fill_inputs(ElementType type, const Shape& shape, const DeviceBuffer& d_a,
                      const DeviceBuffer& d_b) {
    Random random(seed);
    const auto k = static_cast<int>(shape.k);
    const Matrix a = random_matrix(type, static_cast<int>(shape.m), k, random);
    const Matrix b = random_matrix(type, k, static_cast<int>(shape.n), random);
    d_a.upload(a.bytes().data());
    d_b.upload(b.bytes().data());
    return Reference::sampled(a, b, seed);
}

/// What is wrong with the result of one launch, if anything.
std::string fault_of(const Launcher& launch, const DeviceBuffer& d_c, const Reference& reference) {
    // These bytes are NaN in each floating-point type, which is wrong in any cell, sampled or not.
    d_c.fill(0xFF);
    launch();
    Matrix c(reference.type(), reference.rows(), reference.cols());
    d_c.download(c.data());
    return compare(c, reference).explanation;
}

/// Times the kernel and cuBLAS in turn, so that both meet the same heat and the same clock.
void take_turns(const LaunchTimer& timer, const Launcher& kernel, const Launcher& cublas,
                double seconds, std::size_t fewest, Timing& timing) {
    timing.seconds.clear();
    timing.cublas_seconds.clear();
    const Stopwatch stopwatch;
    while (timing.seconds.size() < fewest ||
           (timing.seconds.size() < most_launches && stopwatch.seconds() < seconds)) {
        timing.seconds.push_back(timer.seconds_of(kernel));
        if (cublas) timing.cublas_seconds.push_back(timer.seconds_of(cublas));
    }
}

Timing time_shape(ElementType type, const Shape& shape, const LaunchTimer& timer,
                  const Cublas& library) {
    const DeviceBuffer a(bytes_of(type, shape.m, shape.k));
    const DeviceBuffer b(bytes_of(type, shape.k, shape.n));
    const DeviceBuffer c(bytes_of(type, shape.m, shape.n));
    const Reference reference = fill_inputs(type, shape, a, b);

    const std::string name(type_name(type));
    const Launcher kernel = [&] {
        check(clinic_launch(name.c_str(), a.data(), b.data(), c.data(), static_cast<int>(shape.m),
                            static_cast<int>(shape.n), static_cast<int>(shape.k)));
    };
    Launcher cublas;
    if (library.takes(type)) {
        cublas = [&] { library.multiply(type, a.data(), b.data(), c.data(), shape); };
        const std::string fault = fault_of(cublas, c, reference);
        if (!fault.empty()) throw CannotRun("cuBLAS gives a wrong result here: " + fault);
    }

    Timing timing{shape, fault_of(kernel, c, reference), {}, {}};
    if (!timing.failure.empty()) return timing;
    take_turns(timer, kernel, cublas, warm_up_seconds, 1, timing);
    take_turns(timer, kernel, cublas, timing_seconds, fewest_launches, timing);
    // A kernel may be right only the first time, because it keeps something between launches.
    const std::string later = fault_of(kernel, c, reference);
    return later.empty() ? timing : Timing{shape, "on a later launch, " + later, {}, {}};
}

void time_all(const std::vector<std::string>& arguments) {
    const std::string& file = arguments.at(2);
    const ElementType type = type_named(arguments.at(3)).value_or(ElementType::float32);
    Timings timings{describe_card(), {}};
    const Cublas library(timings.card.runtime_version);
    if (arguments.at(4) == "required" && !library.problem().empty()) {
        throw CannotRun(library.problem());
    }
    timings.card.cublas_version = library.version();
    const LaunchTimer timer(static_cast<std::size_t>(timings.card.cache_bytes));
    replace_file(file, encode(timings));
    for (std::size_t i = 5; i < arguments.size(); ++i) {
        Shape shape;
        std::istringstream(arguments[i]) >> shape.m >> shape.n >> shape.k;
        timings.shapes.push_back(time_shape(type, shape, timer, library));
        replace_file(file, encode(timings));
    }
}

}  // namespace
}  // namespace clinic::bench

extern "C" int clinic_time_worker(int argc, char** argv) {
    try {
        clinic::bench::time_all({argv, argv + argc});
        return clinic::exit_right;
    } catch (const std::bad_alloc&) {
        std::fputs("the host has too little memory for these matrices\n", stderr);
        return clinic::exit_cannot_run;
    } catch (const std::exception& error) {
        std::fprintf(stderr, "%s\n", error.what());
        const bool ours = dynamic_cast<const clinic::CannotRun*>(&error) != nullptr;
        return ours ? clinic::exit_cannot_run : clinic::exit_wrong;
    }
}

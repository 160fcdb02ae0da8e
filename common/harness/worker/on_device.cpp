// The host's side of the lessons whose sources work on device pointers.
#include <cuda_fp16.h>
#include <cuda_runtime.h>

#include <algorithm>
#include <cstdio>
#include <cstdlib>
#include <string>
#include <type_traits>

#include "harness/worker/adapter.hpp"
#include "harness/worker/job.hpp"

namespace clinic::worker {
namespace {

void check(int status) {
    if (status == cudaSuccess) return;
    std::fprintf(stderr, "%s\n", cudaGetErrorName(static_cast<cudaError_t>(status)));
    std::exit(1);
}

template <typename Launch>
float milliseconds_of(Launch launch) {
    cudaEvent_t start = nullptr;
    cudaEvent_t stop = nullptr;
    check(cudaEventCreate(&start));
    check(cudaEventCreate(&stop));
    check(cudaEventRecord(start));
    launch();
    check(cudaEventRecord(stop));
    check(cudaEventSynchronize(stop));
    float milliseconds = 0;
    check(cudaEventElapsedTime(&milliseconds, start, stop));
    check(cudaEventDestroy(start));
    check(cudaEventDestroy(stop));
    return milliseconds;
}

void save_times(const WorkerJob& job, float reported, float actual) {
    std::FILE* file = std::fopen((std::string(job.folder) + "/times").c_str(), "w");
    if (file == nullptr) std::exit(harness_failed);
    std::fprintf(file, "%.9g %.9g\n", reported, actual);
    if (std::fclose(file) != 0) std::exit(harness_failed);
}

/// Findings take a buffer's name and element type from the pointer that cudaMalloc is given.
template <typename T>
void run_as(const WorkerJob& job) {
    T* a = nullptr;
    T* b = nullptr;
    T* c = nullptr;
    check(cudaMalloc(&a, job.a.bytes));
    check(cudaMalloc(&b, job.b.bytes));
    check(cudaMalloc(&c, job.c.bytes));
    check(cudaMemcpy(a, job.a.data, job.a.bytes, cudaMemcpyHostToDevice));
    check(cudaMemcpy(b, job.b.data, job.b.bytes, cudaMemcpyHostToDevice));
    check(cudaMemcpy(c, job.c.data, job.c.bytes, cudaMemcpyHostToDevice));

    const auto launch = [&] {
        if (job.mode == "device") return clinic_call_entry(a, b, c);
        check(clinic_launch(job.type_name(), a, b, c, job.m, job.n, job.k));
    };
    launch();
    check(cudaGetLastError());
    check(cudaDeviceSynchronize());
    check(cudaMemcpy(job.c.data, c, job.c.bytes, cudaMemcpyDeviceToHost));

    if (clinic_time_launch != nullptr) {
        float actual = milliseconds_of(launch);
        const float reported = clinic_time_launch(a, b, c, job.m, job.n, job.k);
        // Another program's turn on the GPU can fall between our events, so a time far above the
        // learner's is taken again.
        for (int again = 0; again < 4 && actual > 3 * reported; ++again)
            actual = std::min(actual, milliseconds_of(launch));
        save_times(job, reported, actual);
        check(cudaDeviceSynchronize());
    }
    for (T* buffer : {a, b, c}) check(cudaFree(buffer));
}

}  // namespace

void run_on_device(const WorkerJob& job) {
    with_element_type(job.type, [&]<typename T>(T /*zero*/) {
        run_as<std::conditional_t<std::is_same_v<T, Half>, __half, T>>(job);
    });
}

}  // namespace clinic::worker

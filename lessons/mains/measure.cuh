// What the mains of the speed lessons share: check a launch's result, and only then time it.
#pragma once

#include <cuda_runtime.h>

#include <algorithm>

#include "compare.cuh"

inline void require(cudaError_t status) {
    require(
        status != cudaErrorNoKernelImageForDevice,
        "this GPU cannot run code for the architecture that nvcc was given. If the lesson needs "
        "a newer one, ./run runs it on the simulator");
    require(status == cudaSuccess, cudaGetErrorName(status));
}

template <typename T>
T* copy_to_device(const std::vector<T>& host) {
    T* device = nullptr;
    require(cudaMalloc(&device, sizeof(T) * host.size()));
    require(cudaMemcpy(device, host.data(), sizeof(T) * host.size(), cudaMemcpyHostToDevice));
    return device;
}

// The median milliseconds of a launch, or 0 if its product is wrong.
template <typename T>
float measure(cudaError_t (*launch)(const T*, const T*, T*, int, int, int), Size size) {
    const std::vector<T> a = random_matrix<T>(size.m, size.k);
    const std::vector<T> b = random_matrix<T>(size.k, size.n);
    std::vector<T> c((size_t)size.m * size.n, NAN);  // A cell that is never written stays wrong.
    T *d_a = copy_to_device(a), *d_b = copy_to_device(b), *d_c = copy_to_device(c);

    // This first launch is also the warm-up.
    require(launch(d_a, d_b, d_c, size.m, size.n, size.k));
    require(cudaMemcpy(c.data(), d_c, sizeof(T) * c.size(), cudaMemcpyDeviceToHost));

    float times[9] = {};
    if (compare(a.data(), b.data(), c.data(), size)) {
        cudaEvent_t start, stop;
        require(cudaEventCreate(&start));
        require(cudaEventCreate(&stop));
        for (int i = 0; i < 9; ++i) {
            require(cudaEventRecord(start));
            require(launch(d_a, d_b, d_c, size.m, size.n, size.k));
            require(cudaEventRecord(stop));
            require(cudaEventSynchronize(stop));
            require(cudaEventElapsedTime(&times[i], start, stop));
        }
        require(cudaEventDestroy(start));
        require(cudaEventDestroy(stop));
    }
    require(cudaFree(d_a));
    require(cudaFree(d_b));
    require(cudaFree(d_c));
    std::sort(times, times + 9);
    return times[4];
}

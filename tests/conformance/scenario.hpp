/// @file
/// What the conformance programs share. Each holds scenarios that run in a process of their own,
/// because some errors spoil every later call. Nothing that they print depends on timing, on
/// addresses or on unwritten memory, so a GPU and the simulator must print the same lines.
#pragma once

#include <cuda_runtime.h>

#include <cstdio>
#include <cstring>
#include <initializer_list>

/// Makes a runtime call, and prints it with its status.
#define SHOW(...) std::printf("%s: %s\n", #__VA_ARGS__, cudaGetErrorName(__VA_ARGS__))

/// Prints an integer expression with its value.
#define VALUE(...) std::printf("%s = %lld\n", #__VA_ARGS__, static_cast<long long>(__VA_ARGS__))

/// A Scenario with the name of its function.
#define SCENARIO(function) (Scenario{#function, function})

/// One experiment.
struct Scenario {
    const char* name;  ///< The argument that selects it.
    void (*run)();     ///< What it does.
};

/// Runs the scenario that the first argument names. With no argument, lists them.
inline int run_scenario(int argc, char** argv, std::initializer_list<Scenario> scenarios) {
    for (const Scenario& scenario : scenarios) {
        if (argc == 1) {
            std::puts(scenario.name);
        } else if (std::strcmp(argv[1], scenario.name) == 0) {
            scenario.run();
            return 0;
        }
    }
    return argc == 1 ? 0 : 2;
}

/// A device buffer of `count` zeros.
template <typename T>
T* device_zeros(int count) {
    T* buffer = nullptr;
    // NOLINTNEXTLINE(bugprone-sizeof-expression): the elements may be pointers.
    const size_t bytes = count * sizeof(T);
    cudaMalloc(&buffer, bytes);
    cudaMemset(buffer, 0, bytes);
    return buffer;
}

/// Prints up to 128 ints of device memory on one line.
inline void print_ints(const char* label, const int* device, int count) {
    int host[128] = {};
    const cudaError_t status =
        cudaMemcpy(host, device, count * sizeof(int), cudaMemcpyDeviceToHost);
    std::printf("%s:", label);
    for (int i = 0; i < count && status == cudaSuccess; ++i) std::printf(" %d", host[i]);
    std::printf("%s\n", status == cudaSuccess ? "" : cudaGetErrorName(status));
}

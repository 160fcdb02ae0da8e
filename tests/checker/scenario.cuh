/// @file
/// What the checks' scenarios share. A scenario is a function that runs in a process of its own. A
/// comment `expect: SEVERITY KIND: TEXT` in it says that the next line gets such a finding, with
/// that text somewhere in it; `expect anywhere:` accepts any line. No other error or warning may
/// come. A comment `verdict: VERDICT: TEXT` says what the run and its first kernel are called.
/// Every block is checked, unless the name of the scenario starts with `sample_of_`.
#pragma once

#include <cuda_runtime.h>

#include <cstring>
#include <vector>

/// The scenarios, by name.
inline std::vector<std::pair<const char*, void (*)()>> scenarios;

/// Defines a scenario.
#define SCENARIO(name)                                                             \
    static void name();                                                            \
    static const bool name##_listed = (scenarios.emplace_back(#name, name), true); \
    static void name()

/// A device buffer.
template <typename T = float>
struct Buffer {
    T* data = nullptr;  ///< Its elements.
    int count;          ///< How many.

    /// Leaves it unwritten.
    explicit Buffer(int size) : count(size) { cudaMalloc(&data, sizeof(T) * count); }
    /// Fills it with one value.
    Buffer(int size, T value) : Buffer(size) {
        const std::vector<T> host(count, value);
        cudaMemcpy(data, host.data(), sizeof(T) * count, cudaMemcpyHostToDevice);
    }
    Buffer(const Buffer&) = delete;
    ~Buffer() { cudaFree(data); }

    /// Copies it back.
    std::vector<T> fetch() const {
        std::vector<T> host(count);
        cudaMemcpy(host.data(), data, sizeof(T) * count, cudaMemcpyDeviceToHost);
        return host;
    }
};

/// Calls `body(a, b, c, row, col)` in one thread for each of `rows` × `cols` cells.
template <typename T, typename Body>
__global__ void each_cell(const T* a, const T* b, T* c, Body body, float rows, float cols) {
    const int row = blockIdx.y * blockDim.y + threadIdx.y;
    const int col = blockIdx.x * blockDim.x + threadIdx.x;
    if (row < rows && col < cols) body(a, b, c, row, col);
}

/// Runs each_cell on inputs of one value and an output of zeros. The limits go as floats, so that
/// the launch has no integer arguments but those that the body captures.
template <typename T = float, typename Body>
void multiply(int a_size, int b_size, int c_size, int rows, int cols, Body body, T value = 1) {
    const Buffer<T> a(a_size, value);
    const Buffer<T> b(b_size, value);
    const Buffer<T> c(c_size, 0);
    const dim3 grid((cols + 7) / 8, (rows + 7) / 8);
    each_cell<<<grid, dim3(8, 8)>>>(a.data, b.data, c.data, body, static_cast<float>(rows),
                                    static_cast<float>(cols));
    c.fetch();
}

/// Runs the scenario that the first argument names.
inline int run_scenario(char** argv) {
    for (const auto& [name, run] : scenarios) {
        if (std::strcmp(name, argv[1]) != 0) continue;
        run();
        return 0;
    }
    return 2;
}

// cuRAND fills one input from the host and the other in a kernel, inside ranges for a profiler.
#include <curand.h>
#include <curand_kernel.h>
#include <nvtx3/nvToolsExt.h>

#include <cmath>
#include <cstdio>
#include <nvtx3/nvtx3.hpp>
#include <vector>

const int n = 32;

__global__ void seed(curandState* states) {
    curand_init(1234, threadIdx.x, 0, &states[threadIdx.x]);
}

__global__ void fill(curandState* states, float* matrix) {
    curandState state = states[threadIdx.x];
    for (int row = 0; row < n; ++row) matrix[row * n + threadIdx.x] = curand_normal(&state);
    states[threadIdx.x] = state;
}

__global__ void multiply(const float* a, const float* b, float* c) {
    float sum = 0;
    for (int i = 0; i < n; ++i) sum += a[threadIdx.y * n + i] * b[i * n + threadIdx.x];
    c[threadIdx.y * n + threadIdx.x] = sum;
}

// The root of the mean square, in steps so coarse that any fair generator gives the same.
long size_of(const float* device, double step) {
    NVTX3_FUNC_RANGE();
    std::vector<float> host(n * n);
    cudaMemcpy(host.data(), device, n * n * sizeof(float), cudaMemcpyDeviceToHost);
    double squares = 0;
    for (const float number : host) squares += number * number;
    return std::lround(std::sqrt(squares / (n * n)) / step);
}

int main() {
    const nvtx3::scoped_range whole{"main"};
    float *a, *b, *c;
    curandState* states;
    cudaMalloc(&a, n * n * sizeof(float));
    cudaMalloc(&b, n * n * sizeof(float));
    cudaMalloc(&c, n * n * sizeof(float));
    cudaMalloc(&states, n * sizeof(curandState));

    nvtxRangePushA("inputs");
    curandGenerator_t generator;
    curandCreateGenerator(&generator, CURAND_RNG_PSEUDO_DEFAULT);
    curandSetPseudoRandomGeneratorSeed(generator, 1234);
    curandGenerateUniform(generator, a, n * n);
    curandDestroyGenerator(generator);
    seed<<<1, n>>>(states);
    fill<<<1, n>>>(states, b);
    nvtxRangePop();

    multiply<<<1, dim3(n, n)>>>(a, b, c);
    printf("%ld %ld %ld\n", size_of(a, 0.2), size_of(b, 0.25), size_of(c, 3.3));
    for (float* buffer : {a, b, c}) cudaFree(buffer);
    cudaFree(states);
}

// c = a × b, in one block of 16×16 threads. m and n are at most 16.
// a is m×k, b is k×n and c is m×n, each stored row after row.
#include <cuda_runtime.h>

#include <cstdio>
#include <cstdlib>

__global__ void matmul(const float* a, const float* b, float* c, int m, int n, int k) {
    // TODO: compute the cell of c that belongs to this thread.
}

#define CHECK(call) check((call), __LINE__)

void check(cudaError_t status, int line) {
    if (status == cudaSuccess) return;
    fprintf(stderr, "line %d: %s\n", line, cudaGetErrorName(status));
    exit(1);
}

void multiply(const float* a, const float* b, float* c, int m, int n, int k) {
    float *d_a, *d_b, *d_c;
    CHECK(cudaMalloc(&d_a, sizeof(float) * m * k));
    CHECK(cudaMalloc(&d_b, sizeof(float) * k * n));
    CHECK(cudaMalloc(&d_c, sizeof(float) * m * n));
    CHECK(cudaMemcpy(d_a, a, sizeof(float) * m * k, cudaMemcpyHostToDevice));
    CHECK(cudaMemcpy(d_b, b, sizeof(float) * k * n, cudaMemcpyHostToDevice));

    const dim3 block(16, 16);
    matmul<<<1, block>>>(d_a, d_b, d_c, m, n, k);
    CHECK(cudaGetLastError());

    CHECK(cudaMemcpy(c, d_c, sizeof(float) * m * n, cudaMemcpyDeviceToHost));
    CHECK(cudaFree(d_a));
    CHECK(cudaFree(d_b));
    CHECK(cudaFree(d_c));
}

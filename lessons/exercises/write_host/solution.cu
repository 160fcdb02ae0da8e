// c = a × b, with one thread for each cell of c.
// a is m×k, b is k×n and c is m×n, each stored row after row.
#include <cuda_runtime.h>

#include <cstdio>
#include <cstdlib>

__global__ void matmul(const float* a, const float* b, float* c, int m, int n, int k) {
    const int row = blockIdx.y * blockDim.y + threadIdx.y;
    const int col = blockIdx.x * blockDim.x + threadIdx.x;
    if (row >= m || col >= n) return;
    float sum = 0;
    for (int i = 0; i < k; ++i) {
        sum += a[row * k + i] * b[i * n + col];
    }
    c[row * n + col] = sum;
}

#define CHECK(call) check((call), __LINE__)

void check(cudaError_t status, int line) {
    if (status == cudaSuccess) return;
    fprintf(stderr, "line %d: %s\n", line, cudaGetErrorName(status));
    exit(1);
}

// a, b and c are in the host's memory.
void multiply(const float* a, const float* b, float* c, int m, int n, int k) {
    float *d_a, *d_b, *d_c;
    CHECK(cudaMalloc(&d_a, sizeof(float) * m * k));
    CHECK(cudaMalloc(&d_b, sizeof(float) * k * n));
    CHECK(cudaMalloc(&d_c, sizeof(float) * m * n));
    CHECK(cudaMemcpy(d_a, a, sizeof(float) * m * k, cudaMemcpyHostToDevice));
    CHECK(cudaMemcpy(d_b, b, sizeof(float) * k * n, cudaMemcpyHostToDevice));

    const dim3 block(16, 16);
    const dim3 grid((n + block.x - 1) / block.x, (m + block.y - 1) / block.y);
    matmul<<<grid, block>>>(d_a, d_b, d_c, m, n, k);
    CHECK(cudaGetLastError());

    CHECK(cudaMemcpy(c, d_c, sizeof(float) * m * n, cudaMemcpyDeviceToHost));
    CHECK(cudaFree(d_a));
    CHECK(cudaFree(d_b));
    CHECK(cudaFree(d_c));
}

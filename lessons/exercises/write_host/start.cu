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

// a, b and c are in the host's memory.
void multiply(const float* a, const float* b, float* c, int m, int n, int k) {
    // TODO: have matmul compute c, and stop if a CUDA call fails.
}

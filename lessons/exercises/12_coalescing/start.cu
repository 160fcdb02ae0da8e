// c = a × b with one thread for each cell of c: the kernel that lesson 11 timed.
// a is m×k, b is k×n and c is m×n, each stored row after row.
#include <cuda_runtime.h>

#include <cstddef>

constexpr int TILE = 32;  // a block computes TILE x TILE cells of c

__host__ __device__ constexpr int ceil_div(int x, int y) {
    return (x - 1) / y + 1;
}

// A matrix may have more cells than an int can count.
__device__ size_t offset(int row, int col, int cols) {
    return static_cast<size_t>(row) * cols + col;
}

__global__ void matmul(const float* a, const float* b, float* c, int m, int n, int k) {
    const int row = blockIdx.x * blockDim.x + threadIdx.x;
    const int col = blockIdx.y * blockDim.y + threadIdx.y;
    if (row >= m || col >= n) return;

    float sum = 0;
    for (int i = 0; i < k; ++i) {
        sum += a[offset(row, i, k)] * b[offset(i, col, n)];
    }
    c[offset(row, col, n)] = sum;
}

cudaError_t launch(const float* a, const float* b, float* c, int m, int n, int k) {
    const dim3 grid(ceil_div(m, TILE), ceil_div(n, TILE));
    matmul<<<grid, dim3(TILE, TILE)>>>(a, b, c, m, n, k);
    return cudaGetLastError();
}

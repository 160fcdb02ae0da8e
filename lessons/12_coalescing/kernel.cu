// Coalescing: neighbouring threads use neighbouring addresses.

#include <cuda_runtime.h>

#include <cstddef>

constexpr int TILE = 32;  // a block computes TILE x TILE cells of c

static_assert(TILE * TILE <= 1024, "a block has at most 1024 threads");

__host__ __device__ constexpr int ceil_div(int x, int y) {
    return (x - 1) / y + 1;
}

// A matrix may have more cells than an int can count.
__device__ size_t offset(int row, int col, int cols) {
    return static_cast<size_t>(row) * cols + col;
}

__global__ void matmul(const float* a, const float* b, float* c, int m, int n, int k) {
    // The 32 threads of a warp differ in x. With col from x they read one cell of a and 32 adjacent
    // cells of b, which memory delivers together. With row from x they would read 32 rows of a.
    const int row = blockIdx.y * blockDim.y + threadIdx.y;
    const int col = blockIdx.x * blockDim.x + threadIdx.x;
    if (row >= m || col >= n) return;

    float sum = 0;
    for (int i = 0; i < k; ++i) {
        sum += a[offset(row, i, k)] * b[offset(i, col, n)];
    }
    c[offset(row, col, n)] = sum;
}

cudaError_t launch(const float* a, const float* b, float* c, int m, int n, int k) {
    const dim3 grid(ceil_div(n, TILE), ceil_div(m, TILE));
    matmul<<<grid, dim3(TILE, TILE)>>>(a, b, c, m, n, k);
    return cudaGetLastError();
}

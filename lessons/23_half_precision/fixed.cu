// c = a × b in half precision, one thread for each cell.
// a is m×k, b is k×n and c is m×n, each stored row after row.
#include <cuda_fp16.h>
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

__global__ void matmul(const __half* a, const __half* b, __half* c, int m, int n, int k) {
    const int row = blockIdx.y * blockDim.y + threadIdx.y;
    const int col = blockIdx.x * blockDim.x + threadIdx.x;
    if (row >= m || col >= n) return;

    // A half has 11 bits for its digits, too few for a long sum. So add in a float, and round last.
    float sum = 0.0f;
    for (int i = 0; i < k; ++i) {
        sum += __half2float(a[offset(row, i, k)]) * __half2float(b[offset(i, col, n)]);
    }
    c[offset(row, col, n)] = __float2half(sum);
}

cudaError_t launch(const __half* a, const __half* b, __half* c, int m, int n, int k) {
    const dim3 grid(ceil_div(n, TILE), ceil_div(m, TILE));
    matmul<<<grid, dim3(TILE, TILE)>>>(a, b, c, m, n, k);
    return cudaGetLastError();
}

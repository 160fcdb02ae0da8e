// Shared tiles: a block fetches each value once, and its threads reuse it from shared memory.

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

// A tile may hang over the edge of its matrix. The cells out there are zeros, which add nothing.
__device__ float load(const float* matrix, int rows, int cols, int row, int col) {
    return row < rows && col < cols ? matrix[offset(row, col, cols)] : 0.0f;
}

__device__ void store(float* matrix, int rows, int cols, int row, int col, float value) {
    if (row < rows && col < cols) matrix[offset(row, col, cols)] = value;
}

__global__ void matmul(const float* a, const float* b, float* c, int m, int n, int k) {
    __shared__ float tile_a[TILE][TILE];
    __shared__ float tile_b[TILE][TILE];

    // A thread outside c may not return early: the others need its loads.
    const int row = blockIdx.y * blockDim.y + threadIdx.y;
    const int col = blockIdx.x * blockDim.x + threadIdx.x;

    float sum = 0;
    for (int step = 0; step < ceil_div(k, TILE); ++step) {
        const int k0 = step * TILE;
        tile_a[threadIdx.y][threadIdx.x] = load(a, m, k, row, k0 + threadIdx.x);
        tile_b[threadIdx.y][threadIdx.x] = load(b, k, n, k0 + threadIdx.y, col);
        __syncthreads();  // the tiles are whole before anyone reads them

        for (int i = 0; i < TILE; ++i) {
            sum += tile_a[threadIdx.y][i] * tile_b[i][threadIdx.x];
        }
        __syncthreads();  // everyone has read them before they are overwritten
    }
    store(c, m, n, row, col, sum);
}

cudaError_t launch(const float* a, const float* b, float* c, int m, int n, int k) {
    const dim3 grid(ceil_div(n, TILE), ceil_div(m, TILE));
    matmul<<<grid, dim3(TILE, TILE)>>>(a, b, c, m, n, k);
    return cudaGetLastError();
}

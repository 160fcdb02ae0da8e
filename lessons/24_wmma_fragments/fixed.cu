// c = a × b on tensor cores, one warp for each tile of 16 x 16 cells.
// a is m×k, b is k×n and c is m×n, each stored row after row.
#include <cuda_fp16.h>
#include <cuda_runtime.h>
#include <mma.h>

#include <cstddef>

namespace wmma = nvcuda::wmma;

constexpr int TILE = 16;   // a fragment holds TILE x TILE elements,
constexpr int LANES = 32;  // spread over a warp's threads, its lanes
constexpr int WARPS = 4;   // a block has this many warps, whose tiles lie side by side

__host__ __device__ constexpr int ceil_div(int x, int y) {
    return (x - 1) / y + 1;
}

// A matrix may have more cells than an int can count.
__device__ size_t offset(int row, int col, int cols) {
    return static_cast<size_t>(row) * cols + col;
}

// Loads the tile whose first element is at (row, col). All of a warp's lanes call this together.
template <typename Fragment>
__device__ void load_tile(Fragment& fragment, const __half* matrix, int leading_dimension, int rows,
                          int cols, int row, int col) {
    const bool inside = row + TILE <= rows && col + TILE <= cols;
    const bool aligned = reinterpret_cast<size_t>(matrix) % 32 == 0 && leading_dimension % 8 == 0;
    if (inside && aligned) {
        const __half* first = &matrix[offset(row, col, leading_dimension)];
        wmma::load_matrix_sync(fragment, first, leading_dimension);
        return;
    }
    // A load has no guard, and needs aligned rows. So any other tile is copied first, with zeros
    // for what lies beyond the edge.
    __shared__ __align__(32) __half copies[WARPS][TILE * TILE];
    __half* copy = copies[threadIdx.y];
    for (int i = threadIdx.x; i < TILE * TILE; i += LANES) {
        const int y = row + i / TILE, x = col + i % TILE;
        copy[i] = y < rows && x < cols ? matrix[offset(y, x, leading_dimension)] : __half(0.0f);
    }
    __syncwarp();
    wmma::load_matrix_sync(fragment, copy, TILE);
    __syncwarp();
}

__global__ void matmul(const __half* a, const __half* b, __half* c, int m, int n, int k) {
    // threadIdx.x is the lane and threadIdx.y the warp, so a warp's lanes agree on row and col.
    const int row = blockIdx.y * TILE;
    const int col = (blockIdx.x * WARPS + threadIdx.y) * TILE;
    if (col >= n) return;

    wmma::fragment<wmma::matrix_a, TILE, TILE, TILE, __half, wmma::row_major> part_a;
    wmma::fragment<wmma::matrix_b, TILE, TILE, TILE, __half, wmma::row_major> part_b;
    wmma::fragment<wmma::accumulator, TILE, TILE, TILE, float> sums;
    wmma::fill_fragment(sums, 0.0f);

    // A leading dimension is the distance from one row to the next, and a's rows are k long.
    const int lda = k;
    const int ldb = n;
    for (int k0 = 0; k0 < k; k0 += TILE) {
        load_tile(part_a, a, lda, m, k, row, k0);
        load_tile(part_b, b, ldb, k, n, k0, col);
        wmma::mma_sync(sums, part_a, part_b, sums);
    }

    // A store has no guard either, and it writes floats. So the sums go through shared memory.
    __shared__ __align__(32) float results[WARPS][TILE * TILE];
    float* result = results[threadIdx.y];
    wmma::store_matrix_sync(result, sums, TILE, wmma::mem_row_major);
    __syncwarp();
    for (int i = threadIdx.x; i < TILE * TILE; i += LANES) {
        const int y = row + i / TILE, x = col + i % TILE;
        if (y < m && x < n) c[offset(y, x, n)] = __float2half(result[i]);
    }
}

cudaError_t launch(const __half* a, const __half* b, __half* c, int m, int n, int k) {
    const dim3 grid(ceil_div(n, WARPS * TILE), ceil_div(m, TILE));
    matmul<<<grid, dim3(LANES, WARPS)>>>(a, b, c, m, n, k);
    return cudaGetLastError();
}

// Vector loads: one instruction moves four floats.

#include <cuda_runtime.h>

#include <cstddef>

constexpr int BLOCK_M = 128;  // a block computes BLOCK_M x BLOCK_N cells of c,
constexpr int BLOCK_N = 128;
constexpr int BLOCK_K = 16;  // adding BLOCK_K terms to each in one step
constexpr int THREAD_M = 8;  // a thread computes THREAD_M x THREAD_N of those cells
constexpr int THREAD_N = 8;
constexpr int THREADS = (BLOCK_M / THREAD_M) * (BLOCK_N / THREAD_N);

static_assert(THREADS <= 1024, "a block has at most 1024 threads");
static_assert(BLOCK_M == BLOCK_N, "one loop loads both tiles");
static_assert(BLOCK_M % THREAD_M == 0 && BLOCK_N % THREAD_N == 0, "thread tiles fill the block");
static_assert(BLOCK_K % 4 == 0 && THREAD_M % 4 == 0 && THREAD_N % 4 == 0, "floats move in fours");
static_assert(BLOCK_M * BLOCK_K % (4 * THREADS) == 0, "the threads share the loads evenly");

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

// Four floats move in one instruction, but only from and to multiples of 16 bytes.
__device__ void copy4(float* to, const float* from) {
    *reinterpret_cast<float4*>(to) = *reinterpret_cast<const float4*>(from);
}

// Every row starts at such an address only if the first does and cols is a multiple of four.
__device__ float4 load4(const float* matrix, int rows, int cols, int row, int col) {
    const bool aligned = reinterpret_cast<size_t>(matrix) % 16 == 0 && cols % 4 == 0;
    if (aligned && row < rows && col < cols) {
        return *reinterpret_cast<const float4*>(&matrix[offset(row, col, cols)]);
    }
    return {load(matrix, rows, cols, row, col), load(matrix, rows, cols, row, col + 1),
            load(matrix, rows, cols, row, col + 2), load(matrix, rows, cols, row, col + 3)};
}

// THREAD_M + THREAD_N values, read once from shared memory, feed THREAD_M * THREAD_N multiply-adds.
__device__ void add_products(float sums[][THREAD_N], const float* part_a, const float* part_b) {
#pragma unroll
    for (int y = 0; y < THREAD_M; ++y) {
#pragma unroll
        for (int x = 0; x < THREAD_N; ++x) sums[y][x] += part_a[y] * part_b[x];
    }
}

__global__ void __launch_bounds__(THREADS)
    matmul(const float* a, const float* b, float* c, int m, int n, int k) {
    // a's tile is transposed, so that the values a thread needs from it are adjacent too. Four
    // spare floats a row spread the writes to one column over more of shared memory's 32 banks.
    __shared__ __align__(16) float tile_a[BLOCK_K][BLOCK_M + 4];
    __shared__ __align__(16) float tile_b[BLOCK_K][BLOCK_N];
    static_assert(sizeof(tile_a) + sizeof(tile_b) <= 48 * 1024, "a block has 48 KiB for these");

    const int block_row = blockIdx.y * BLOCK_M;
    const int block_col = blockIdx.x * BLOCK_N;
    const int thread_row = threadIdx.x / (BLOCK_N / THREAD_N) * THREAD_M;
    const int thread_col = threadIdx.x % (BLOCK_N / THREAD_N) * THREAD_N;

    // An array stays in registers only if every index is a constant, so its loops are unrolled.
    float sums[THREAD_M][THREAD_N] = {};
    for (int step = 0; step < ceil_div(k, BLOCK_K); ++step) {
        const int k0 = step * BLOCK_K;
#pragma unroll
        for (int first = 0; first < BLOCK_M * BLOCK_K; first += 4 * THREADS) {
            const unsigned cell = first + 4 * threadIdx.x;
            const int a_row = cell / BLOCK_K, a_term = cell % BLOCK_K;
            const int b_term = cell / BLOCK_N, b_col = cell % BLOCK_N;
            const float4 a_values = load4(a, m, k, block_row + a_row, k0 + a_term);
            const float4 b_values = load4(b, k, n, k0 + b_term, block_col + b_col);
            tile_a[a_term][a_row] = a_values.x;
            tile_a[a_term + 1][a_row] = a_values.y;
            tile_a[a_term + 2][a_row] = a_values.z;
            tile_a[a_term + 3][a_row] = a_values.w;
            *reinterpret_cast<float4*>(&tile_b[b_term][b_col]) = b_values;
        }
        __syncthreads();  // the tiles are whole before anyone reads them

#pragma unroll
        for (int i = 0; i < BLOCK_K; ++i) {
            alignas(16) float part_a[THREAD_M];
            alignas(16) float part_b[THREAD_N];
#pragma unroll
            for (int y = 0; y < THREAD_M; y += 4) copy4(&part_a[y], &tile_a[i][thread_row + y]);
#pragma unroll
            for (int x = 0; x < THREAD_N; x += 4) copy4(&part_b[x], &tile_b[i][thread_col + x]);
            add_products(sums, part_a, part_b);
        }
        __syncthreads();  // everyone has read them before they are overwritten
    }

#pragma unroll
    for (int y = 0; y < THREAD_M; ++y) {
#pragma unroll
        for (int x = 0; x < THREAD_N; ++x) {
            store(c, m, n, block_row + thread_row + y, block_col + thread_col + x, sums[y][x]);
        }
    }
}

cudaError_t launch(const float* a, const float* b, float* c, int m, int n, int k) {
    const dim3 grid(ceil_div(n, BLOCK_N), ceil_div(m, BLOCK_M));
    matmul<<<grid, THREADS>>>(a, b, c, m, n, k);
    return cudaGetLastError();
}

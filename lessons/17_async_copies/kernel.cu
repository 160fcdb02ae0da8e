// Asynchronous copies: the next tiles travel to shared memory while the block works on these.

#include <cuda_pipeline.h>
#include <cuda_runtime.h>

#include <cstddef>

constexpr int BLOCK_M = 128;  // a block computes BLOCK_M x BLOCK_N cells of c,
constexpr int BLOCK_N = 128;
constexpr int BLOCK_K = 16;  // adding BLOCK_K terms to each in one step
constexpr int THREAD_M = 8;  // a thread computes THREAD_M x THREAD_N of those cells
constexpr int THREAD_N = 8;
constexpr int LANES = 32;   // a warp's threads, its lanes,
constexpr int LANES_M = 4;  // form a LANES_M x LANES_N grid,
constexpr int LANES_N = 8;
constexpr int WARP_M = LANES_M * THREAD_M;  // so a warp computes WARP_M x WARP_N cells
constexpr int WARP_N = LANES_N * THREAD_N;
constexpr int THREADS = (BLOCK_M / THREAD_M) * (BLOCK_N / THREAD_N);

static_assert(THREADS <= 1024, "a block has at most 1024 threads");
static_assert(THREADS % BLOCK_K == 0 && THREADS % BLOCK_N == 0, "the threads copy whole rows");
static_assert(BLOCK_M % WARP_M == 0 && BLOCK_N % WARP_N == 0, "warp tiles fill the block");
static_assert(LANES_M * LANES_N == LANES, "thread tiles fill the warp");
static_assert(BLOCK_K % 4 == 0 && THREAD_M % 4 == 0 && THREAD_N % 4 == 0, "floats move in fours");
static_assert(BLOCK_M * BLOCK_K % THREADS == 0 && BLOCK_K * BLOCK_N % (4 * THREADS) == 0,
              "the threads share the copies evenly");

// One step's tiles. a's is transposed, with four spare floats a row against bank conflicts.
struct alignas(16) Stage {
    float tile_a[BLOCK_K][BLOCK_M + 4];
    float tile_b[BLOCK_K][BLOCK_N];
};

__host__ __device__ constexpr int ceil_div(int x, int y) {
    return (x - 1) / y + 1;
}

// A matrix may have more cells than an int can count.
__device__ size_t offset(int row, int col, int cols) {
    return static_cast<size_t>(row) * cols + col;
}

__device__ void store(float* matrix, int rows, int cols, int row, int col, float value) {
    if (row < rows && col < cols) matrix[offset(row, col, cols)] = value;
}

// Four floats move in one instruction, but only from and to multiples of 16 bytes.
__device__ void copy4(float* to, const float* from) {
    *reinterpret_cast<float4*>(to) = *reinterpret_cast<const float4*>(from);
}

// Starts copying WIDTH floats to shared memory, and does not wait for them. A tile may hang over
// the edge of its matrix. The cells out there are zeros, which add nothing.
template <int WIDTH>
__device__ void copy_async(float* to, const float* matrix, int rows, int cols, int row, int col) {
    const size_t from = offset(row, col, cols);
    if (row < rows && col < cols) {
        __pipeline_memcpy_async(to, &matrix[from], WIDTH * sizeof(float));
    } else {
        for (int j = 0; j < WIDTH; ++j) to[j] = 0.0f;
    }
}

// Starts this thread's share of the copies for the step that begins at term k0.
template <int WIDTH>
__device__ void start_copies(Stage& stage, const float* a, const float* b, int m, int n, int k,
                             int k0) {
    const int block_row = blockIdx.y * BLOCK_M;
    const int block_col = blockIdx.x * BLOCK_N;
#pragma unroll
    for (int first = 0; first < BLOCK_M; first += THREADS / BLOCK_K) {
        // A copy cannot transpose, so a's floats go one by one.
        const int row = first + threadIdx.x / BLOCK_K;
        const int i = threadIdx.x % BLOCK_K;
        copy_async<1>(&stage.tile_a[i][row], a, m, k, block_row + row, k0 + i);
    }
#pragma unroll
    for (int first = 0; first < BLOCK_K; first += WIDTH * THREADS / BLOCK_N) {
        const int i = first + WIDTH * threadIdx.x / BLOCK_N;
        const int col = WIDTH * threadIdx.x % BLOCK_N;
        copy_async<WIDTH>(&stage.tile_b[i][col], b, k, n, k0 + i, block_col + col);
    }
    __pipeline_commit();
}

// A thread's rows and columns come in groups of four, dealt to the lanes in turn. So the lanes read
// adjacent groups from shared memory, which lie in different banks and arrive together.
__device__ int dealt(int index, int lane, int lanes) {
    constexpr int GROUP = 4;
    const int round = index / GROUP;
    return (round * lanes + lane) * GROUP + index % GROUP;
}

__device__ int row_in_block(int y) {
    const unsigned warp = threadIdx.x / LANES, lane = threadIdx.x % LANES;
    return warp / (BLOCK_N / WARP_N) * WARP_M + dealt(y, lane / LANES_N, LANES_M);
}

__device__ int col_in_block(int x) {
    const unsigned warp = threadIdx.x / LANES, lane = threadIdx.x % LANES;
    return warp % (BLOCK_N / WARP_N) * WARP_N + dealt(x, lane % LANES_N, LANES_N);
}

// THREAD_M + THREAD_N values, read once from shared memory, feed THREAD_M * THREAD_N multiply-adds.
__device__ void add_products(float sums[][THREAD_N], const float* part_a, const float* part_b) {
#pragma unroll
    for (int y = 0; y < THREAD_M; ++y) {
#pragma unroll
        for (int x = 0; x < THREAD_N; ++x) sums[y][x] += part_a[y] * part_b[x];
    }
}

// b moves WIDTH floats at a time.
template <int WIDTH>
__global__ void __launch_bounds__(THREADS)
    matmul(const float* a, const float* b, float* c, int m, int n, int k) {
    __shared__ Stage stages[2];
    static_assert(sizeof(stages) <= 48 * 1024, "a block has 48 KiB for these");

    const int block_row = blockIdx.y * BLOCK_M;
    const int block_col = blockIdx.x * BLOCK_N;
    const int steps = ceil_div(k, BLOCK_K);
    start_copies<WIDTH>(stages[0], a, b, m, n, k, 0);

    // An array stays in registers only if every index is a constant, so its loops are unrolled.
    float sums[THREAD_M][THREAD_N] = {};
    for (int step = 0; step < steps; ++step) {
        __pipeline_wait_prior(0);  // this thread's copies have arrived
        __syncthreads();           // so have everyone's, and nobody still reads the other stage
        if (step + 1 < steps) {
            start_copies<WIDTH>(stages[(step + 1) % 2], a, b, m, n, k, (step + 1) * BLOCK_K);
        }
        const Stage& stage = stages[step % 2];

#pragma unroll
        for (int i = 0; i < BLOCK_K; ++i) {
            alignas(16) float part_a[THREAD_M];
            alignas(16) float part_b[THREAD_N];
#pragma unroll
            for (int y = 0; y < THREAD_M; y += 4)
                copy4(&part_a[y], &stage.tile_a[i][row_in_block(y)]);
#pragma unroll
            for (int x = 0; x < THREAD_N; x += 4)
                copy4(&part_b[x], &stage.tile_b[i][col_in_block(x)]);
            add_products(sums, part_a, part_b);
        }
    }

#pragma unroll
    for (int y = 0; y < THREAD_M; ++y) {
#pragma unroll
        for (int x = 0; x < THREAD_N; ++x) {
            store(c, m, n, block_row + row_in_block(y), block_col + col_in_block(x), sums[y][x]);
        }
    }
}

cudaError_t launch(const float* a, const float* b, float* c, int m, int n, int k) {
    const bool aligned = reinterpret_cast<size_t>(b) % 16 == 0 && n % 4 == 0;
    const auto kernel = aligned ? matmul<4> : matmul<1>;

    const dim3 grid(ceil_div(n, BLOCK_N), ceil_div(m, BLOCK_M));
    kernel<<<grid, THREADS>>>(a, b, c, m, n, k);
    return cudaGetLastError();
}

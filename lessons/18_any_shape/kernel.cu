// Any shape: choose the tile, and split k, so that every multiprocessor has work.

#include <cuda_pipeline.h>
#include <cuda_runtime.h>

#include <algorithm>
#include <cstddef>

constexpr int LANES = 32;   // a warp's threads, its lanes,
constexpr int LANES_M = 4;  // form a LANES_M x LANES_N grid
constexpr int LANES_N = 8;

static_assert(LANES_M * LANES_N == LANES, "thread tiles fill the warp");

// The sizes of the block, warp and thread tiles, as a type, so that each set gets its own kernel.
template <int BM, int BN, int BK, int TM, int TN, int BLOCKS>
struct Tiling {
    static constexpr int BLOCK_M = BM, BLOCK_N = BN, BLOCK_K = BK;
    static constexpr int WARP_M = LANES_M * TM, WARP_N = LANES_N * TN;
    static constexpr int THREAD_M = TM, THREAD_N = TN, THREADS = (BM / TM) * (BN / TN);
    static constexpr int RESIDENT = BLOCKS;  // blocks that a multiprocessor should hold at once

    static_assert(THREADS <= 1024, "a block has at most 1024 threads");
    static_assert(BM % WARP_M == 0 && BN % WARP_N == 0, "warp tiles fill the block");
    static_assert(BK % 4 == 0 && TM % 4 == 0 && TN % 4 == 0, "floats move in fours");
    static_assert(THREADS % BK == 0 && THREADS % BN == 0, "the threads copy whole rows");
    static_assert(BM * BK % THREADS == 0 && BK * BN % (4 * THREADS) == 0,
                  "the threads share the copies evenly");
};

// A large tile reuses each value most, but a small or thin c has too few of them to go round.
using Large = Tiling<128, 128, 16, 8, 8, 2>;
using Small = Tiling<64, 64, 16, 8, 4, 4>;

// One step's tiles. a's is transposed, with four spare floats a row against bank conflicts.
template <typename T>
struct alignas(16) Stage {
    float tile_a[T::BLOCK_K][T::BLOCK_M + 4];
    float tile_b[T::BLOCK_K][T::BLOCK_N];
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
template <typename T, int WIDTH>
__device__ void start_copies(Stage<T>& stage, const float* a, const float* b, int m, int n, int k,
                             int k0) {
    const int block_row = blockIdx.y * T::BLOCK_M;
    const int block_col = blockIdx.x * T::BLOCK_N;
#pragma unroll
    for (int first = 0; first < T::BLOCK_M; first += T::THREADS / T::BLOCK_K) {
        // A copy cannot transpose, so a's floats go one by one.
        const int row = first + threadIdx.x / T::BLOCK_K;
        const int i = threadIdx.x % T::BLOCK_K;
        copy_async<1>(&stage.tile_a[i][row], a, m, k, block_row + row, k0 + i);
    }
#pragma unroll
    for (int first = 0; first < T::BLOCK_K; first += WIDTH * T::THREADS / T::BLOCK_N) {
        const int i = first + WIDTH * threadIdx.x / T::BLOCK_N;
        const int col = WIDTH * threadIdx.x % T::BLOCK_N;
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

template <typename T>
__device__ int row_in_block(int y) {
    const unsigned warp = threadIdx.x / LANES, lane = threadIdx.x % LANES;
    return warp / (T::BLOCK_N / T::WARP_N) * T::WARP_M + dealt(y, lane / LANES_N, LANES_M);
}

template <typename T>
__device__ int col_in_block(int x) {
    const unsigned warp = threadIdx.x / LANES, lane = threadIdx.x % LANES;
    return warp % (T::BLOCK_N / T::WARP_N) * T::WARP_N + dealt(x, lane % LANES_N, LANES_N);
}

// THREAD_M + THREAD_N values, read once from shared memory, feed THREAD_M * THREAD_N multiply-adds.
template <typename T>
__device__ void add_products(float sums[][T::THREAD_N], const float* part_a, const float* part_b) {
#pragma unroll
    for (int y = 0; y < T::THREAD_M; ++y) {
#pragma unroll
        for (int x = 0; x < T::THREAD_N; ++x) sums[y][x] += part_a[y] * part_b[x];
    }
}

// A block adds up one piece of k, which is `depth` terms long, and blockIdx.z says which. Each
// piece has an m×n result of its own in `out`. b moves WIDTH floats at a time.
template <typename T, int WIDTH>
__global__ void __launch_bounds__(T::THREADS)
    matmul(const float* a, const float* b, float* out, int m, int n, int k, int depth) {
    __shared__ Stage<T> stages[2];
    static_assert(sizeof(stages) <= 48 * 1024, "a block has 48 KiB for these");

    const int block_row = blockIdx.y * T::BLOCK_M;
    const int block_col = blockIdx.x * T::BLOCK_N;
    const int k0 = blockIdx.z * depth;
    const int terms = min(depth, k - k0);
    const int steps = ceil_div(terms, T::BLOCK_K);
    start_copies<T, WIDTH>(stages[0], a, b, m, n, k, k0);

    // An array stays in registers only if every index is a constant, so its loops are unrolled.
    float sums[T::THREAD_M][T::THREAD_N] = {};
    for (int step = 0; step < steps; ++step) {
        __pipeline_wait_prior(0);  // this thread's copies have arrived
        __syncthreads();           // so have everyone's, and nobody still reads the other stage
        if (step + 1 < steps) {
            start_copies<T, WIDTH>(stages[(step + 1) % 2], a, b, m, n, k,
                                   k0 + (step + 1) * T::BLOCK_K);
        }
        const Stage<T>& stage = stages[step % 2];

#pragma unroll
        for (int i = 0; i < T::BLOCK_K; ++i) {
            alignas(16) float part_a[T::THREAD_M];
            alignas(16) float part_b[T::THREAD_N];
#pragma unroll
            for (int y = 0; y < T::THREAD_M; y += 4)
                copy4(&part_a[y], &stage.tile_a[i][row_in_block<T>(y)]);
#pragma unroll
            for (int x = 0; x < T::THREAD_N; x += 4)
                copy4(&part_b[x], &stage.tile_b[i][col_in_block<T>(x)]);
            add_products<T>(sums, part_a, part_b);
        }
    }

    float* c = out + blockIdx.z * offset(m, 0, n);
#pragma unroll
    for (int y = 0; y < T::THREAD_M; ++y) {
#pragma unroll
        for (int x = 0; x < T::THREAD_N; ++x) {
            store(c, m, n, block_row + row_in_block<T>(y), block_col + col_in_block<T>(x),
                  sums[y][x]);
        }
    }
}

// One thread adds up the pieces of one cell. Unlike atomics, it keeps to one order, so the result
// is the same every time.
__global__ void add_pieces(const float* partials, float* c, int cells, int pieces) {
    const int cell = blockIdx.x * blockDim.x + threadIdx.x;
    if (cell >= cells) return;
    float sum = 0;
    for (int piece = 0; piece < pieces; ++piece) sum += partials[offset(piece, cell, cells)];
    c[cell] = sum;
}

// Allocating takes longer than a small product, so this memory is kept until the program ends. A
// program with several streams or GPUs would keep one for each.
struct Scratch {
    float* memory = nullptr;
    size_t floats = 0;
    ~Scratch() { cudaFree(memory); }
};

// Room for so many floats, or null if the GPU has none.
float* scratch(size_t floats) {
    static Scratch kept;
    if (floats > kept.floats) {
        cudaFree(kept.memory);
        kept.memory = nullptr;
        kept.floats = cudaMalloc(&kept.memory, sizeof(float) * floats) == cudaSuccess ? floats : 0;
    }
    return kept.memory;
}

template <typename T>
int tiles_of(int m, int n) {
    return ceil_div(m, T::BLOCK_M) * ceil_div(n, T::BLOCK_N);
}

// Cuts k into as many pieces as the card has room for, but leaves each enough terms to be worth a
// block.
template <typename T>
void run(const float* a, const float* b, float* c, int m, int n, int k, int multiprocessors) {
    constexpr int FEWEST_TERMS = 128;
    const int room = T::RESIDENT * multiprocessors / tiles_of<T>(m, n);
    const int shares = std::max(1, std::min(room, k / FEWEST_TERMS));
    const int depth = ceil_div(k, shares * T::BLOCK_K) * T::BLOCK_K;  // whole steps
    const int pieces = ceil_div(k, depth);
    float* out = pieces == 1 ? c : scratch(static_cast<size_t>(pieces) * m * n);
    if (out == nullptr) return;

    const bool aligned = reinterpret_cast<size_t>(b) % 16 == 0 && n % 4 == 0;
    const auto kernel = aligned ? matmul<T, 4> : matmul<T, 1>;
    const dim3 grid(ceil_div(n, T::BLOCK_N), ceil_div(m, T::BLOCK_M), pieces);
    kernel<<<grid, T::THREADS>>>(a, b, out, m, n, k, depth);
    if (pieces > 1) add_pieces<<<ceil_div(m * n, 256), 256>>>(out, c, m * n, pieces);
}

cudaError_t launch(const float* a, const float* b, float* c, int m, int n, int k) {
    int device = 0;
    int multiprocessors = 1;
    cudaGetDevice(&device);
    cudaDeviceGetAttribute(&multiprocessors, cudaDevAttrMultiProcessorCount, device);
    // Large tiles, if c has enough of them for more than half of the card.
    if (tiles_of<Large>(m, n) > multiprocessors / 2) {
        run<Large>(a, b, c, m, n, k, multiprocessors);
    } else {
        run<Small>(a, b, c, m, n, k, multiprocessors);
    }
    return cudaGetLastError();  // the last failure of any call above, not only of a launch
}

// The last wave: a planner chooses the tile, and splits k only for the tiles that would leave
// multiprocessors idle. A few last tricks keep the compiler and the registers out of the way.

#include <cuda_pipeline.h>
#include <cuda_runtime.h>

#include <algorithm>
#include <array>
#include <cstddef>

constexpr int STAGES = 3;   // steps whose tiles are in shared memory, or on their way there
constexpr int LANES = 32;   // a warp's threads, its lanes,
constexpr int LANES_M = 4;  // form a LANES_M x LANES_N grid
constexpr int LANES_N = 8;

static_assert(STAGES >= 2, "one stage fills while another is read");
static_assert(LANES_M * LANES_N == LANES, "thread tiles fill the warp");

// The sizes of the block, warp and thread tiles, as a type, so that each set gets its own kernel.
template <int BM, int BN, int BK, int TM, int TN, int BLOCKS>
struct Tiling {
    static constexpr int BLOCK_M = BM, BLOCK_N = BN, BLOCK_K = BK, CELLS = BM * BN;
    static constexpr int WARP_M = LANES_M * TM, WARP_N = LANES_N * TN;
    static constexpr int THREAD_M = TM, THREAD_N = TN, THREADS = (BM / TM) * (BN / TN);
    static constexpr int RESIDENT = BLOCKS;  // blocks that a multiprocessor should hold at once

    static_assert(THREADS <= 1024, "a block has at most 1024 threads");
    static_assert(BM % WARP_M == 0 && BN % WARP_N == 0, "warp tiles fill the block");
    static_assert(BK % 8 == 0 && TM % 4 == 0 && TN % 4 == 0, "floats move in eights and fours");
};

// A large tile reuses each value most, but a small or thin c has too few of them to go round.
using Large = Tiling<128, 256, 8, 8, 16, 1>;
using Tall = Tiling<128, 64, 16, 8, 8, 3>;
using Medium = Tiling<64, 128, 16, 8, 8, 3>;  // as large as Tall: one may fit c better
using Compact = Tiling<96, 64, 16, 12, 4, 4>;
using Wide = Tiling<32, 128, 16, 8, 4, 4>;
using Small = Tiling<32, 32, 16, 4, 4, 8>;

// Blocks run in waves, one tile of c each. The tiles of a last, part-empty wave may be split along
// k instead. Each piece then gets a block, and a second kernel adds up their partial sums.
struct Plan {
    int whole;  // tiles that are not split
    int split;  // tiles that are
    int depth;  // terms in a piece; a tile's last piece has what remains
    double cost;
};

// One step's tiles. a's is transposed, with four spare floats a row against bank conflicts.
template <typename T>
struct alignas(16) Stage {
    float tile_a[T::BLOCK_K][T::BLOCK_M + 4];
    float tile_b[T::BLOCK_K][T::BLOCK_N];
};

// What a thread needs from them to add one term to each of its cells.
template <typename T>
struct alignas(16) Parts {
    float a[T::THREAD_M];
    float b[T::THREAD_N];
};

__host__ __device__ constexpr int ceil_div(int x, int y) {
    return (x - 1) / y + 1;
}

// A matrix may have more cells than an int can count.
__device__ size_t offset(int row, int col, int cols) {
    return static_cast<size_t>(row) * cols + col;
}

// Four floats move in one instruction, but only from and to multiples of 16 bytes.
__device__ void copy4(float* to, const float* from) {
    *reinterpret_cast<float4*>(to) = *reinterpret_cast<const float4*>(from);
}

// The column that a place in b's tile holds. A lane has four adjacent places. If it must store them
// one by one, their columns are spread out, so that adjacent lanes still store adjacent floats.
template <int WIDTH>
__device__ int column_at(int place) {
    constexpr int GROUP = 4 * LANES_N;
    return WIDTH == 4 ? place : place / GROUP * GROUP + place % 4 * LANES_N + place % GROUP / 4;
}

// Adding zero moves the sums to new registers. Without it the compiler keeps them in aligned fours
// all along, and then cannot arrange them to avoid conflicts between register banks.
__device__ void store4(float* to, const float* sums, bool adjacent, int cols_left) {
    if (adjacent) {
        *reinterpret_cast<float4*>(to) = {sums[0] + 0, sums[1] + 0, sums[2] + 0, sums[3] + 0};
    } else {
        for (int j = 0; j < 4 && j * LANES_N < cols_left; ++j) to[j * LANES_N] = sums[j];
    }
}

// Starts copying WIDTH floats to shared memory. Terms that do not exist are zeros.
template <int WIDTH>
__device__ void copy_async(float* to, const float* from, bool exists) {
    if (exists) {
        __pipeline_memcpy_async(to, from, WIDTH * sizeof(float));
    } else {
        for (int j = 0; j < WIDTH; ++j) to[j] = 0.0f;
    }
}

// A thread's share of the copies, as pointers that walk along k. Beyond the edge of c they point at
// other rows and columns, whose sums are never stored, so a full step needs no guard at all.
template <typename T, int WIDTH>
struct Copier {
    static constexpr int A_TERMS = 8;                    // one sector of a row of a
    static constexpr int A_ROWS = T::THREADS / A_TERMS;  // rows that the block copies at once
    static constexpr int B_ROWS = T::THREADS * WIDTH / T::BLOCK_N;
    static_assert(T::BLOCK_M % A_ROWS == 0 && T::THREADS % T::BLOCK_N == 0 &&
                      T::BLOCK_K % B_ROWS == 0,
                  "the threads share the copies evenly");

    const int a_row = threadIdx.x / A_TERMS;
    const int a_term = threadIdx.x % A_TERMS;
    const int b_term = threadIdx.x / (T::BLOCK_N / WIDTH);
    const int b_col = threadIdx.x % (T::BLOCK_N / WIDTH) * WIDTH;
    const float* a_from[T::BLOCK_M / A_ROWS];
    const float* b_from;
    const int b_stride;

    // Rows stop at the last. Columns wrap around, since a warp is slow to copy one float 32 times.
    __device__ Copier(const float* a, const float* b, int m, int n, int k, int row, int col, int k0)
        : b_from(b + offset(k0 + b_term, (col + column_at<WIDTH>(b_col)) % n, n)), b_stride(n) {
#pragma unroll
        for (int y = 0; y < T::BLOCK_M; y += A_ROWS) {
            a_from[y / A_ROWS] = a + offset(min(row + a_row + y, m - 1), k0 + a_term, k);
        }
    }

    // Where `terms` is the constant BLOCK_K, the compiler drops the test of each copy.
    __device__ void start_a(Stage<T>& stage, int terms) const {
#pragma unroll
        for (int y = 0; y < T::BLOCK_M; y += A_ROWS) {
#pragma unroll
            for (int i = 0; i < T::BLOCK_K; i += A_TERMS) {
                copy_async<1>(&stage.tile_a[a_term + i][a_row + y], a_from[y / A_ROWS] + i,
                              terms == T::BLOCK_K || a_term + i < terms);
            }
        }
    }

    __device__ void start_b(Stage<T>& stage, int terms) const {
#pragma unroll
        for (int i = 0; i < T::BLOCK_K; i += B_ROWS) {
            copy_async<WIDTH>(&stage.tile_b[b_term + i][b_col], b_from + offset(i, 0, b_stride),
                              terms == T::BLOCK_K || b_term + i < terms);
        }
    }

    __device__ void end_step(int terms) {
#pragma unroll
        for (const float*& from : a_from) from += terms;
        b_from += offset(terms, 0, b_stride);
        __pipeline_commit();
    }
};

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

template <typename T>
__device__ void read_parts(Parts<T>& parts, const Stage<T>& stage, int i) {
#pragma unroll
    for (int y = 0; y < T::THREAD_M; y += 4) {
        copy4(&parts.a[y], &stage.tile_a[i][row_in_block<T>(y)]);
    }
#pragma unroll
    for (int x = 0; x < T::THREAD_N; x += 4) {
        copy4(&parts.b[x], &stage.tile_b[i][col_in_block<T>(x)]);
    }
}

// Going back and forth, each multiply-add shares a factor with the one before, which spares it
// reading one register.
template <typename T>
__device__ void add_products(float sums[][T::THREAD_N], const Parts<T>& parts) {
#pragma unroll
    for (int x = 0; x < T::THREAD_N; ++x) {
#pragma unroll
        for (int j = 0; j < T::THREAD_M; ++j) {
            const int y = x % 2 == 0 ? T::THREAD_M - 1 - j : j;
            sums[y][x] += parts.a[y] * parts.b[x];
        }
    }
}

// b and c move WIDTH floats at a time.
template <typename T, int WIDTH>
__global__ void __launch_bounds__(T::THREADS, T::RESIDENT)
    matmul(const float* a, const float* b, float* c, int m, int n, int k, Plan plan,
           float* partials) {
    __shared__ Stage<T> stages[STAGES];
    static_assert(sizeof(stages) <= 48 * 1024, "a block has 48 KiB for these");

    // Whole tiles come first in the grid, then every split tile's first piece, and so on.
    const int piece = static_cast<int>(blockIdx.x) - plan.whole;
    const bool whole = piece < 0;
    const int tile = plan.whole + (whole ? piece : piece % plan.split);
    const int k0 = whole ? 0 : piece / plan.split * plan.depth;
    const int terms = whole ? k : min(plan.depth, k - k0);
    const int steps = ceil_div(terms, T::BLOCK_K);
    const int block_row = tile / ceil_div(n, T::BLOCK_N) * T::BLOCK_M;
    const int block_col = tile % ceil_div(n, T::BLOCK_N) * T::BLOCK_N;

    // The one step that may be short of terms goes first, which keeps it out of the main loop.
    Copier<T, WIDTH> copier(a, b, m, n, k, block_row, block_col, k0);
#pragma unroll
    for (int step = 0; step < STAGES - 1; ++step) {
        const int step_terms = step == 0 ? (terms - 1) % T::BLOCK_K + 1 : T::BLOCK_K;
        if (step < steps) {
            copier.start_a(stages[step], step_terms);
            copier.start_b(stages[step], step_terms);
        }
        copier.end_step(step_terms);  // an empty batch counts too, so the waits below stay right
    }
    __pipeline_wait_prior(STAGES - 2);
    __syncthreads();

    // Registers work like the stages: one term's parts arrive while those before are multiplied.
    Stage<T>* reading = &stages[0];
    Stage<T>* filling = &stages[STAGES - 1];
    Parts<T> parts[2];
    read_parts(parts[0], *reading, 0);

    float sums[T::THREAD_M][T::THREAD_N] = {};
#pragma unroll 1
    for (int step = 0; step < steps; ++step) {
        const bool more = step + STAGES - 1 < steps;
#pragma unroll
        for (int i = 0; i < T::BLOCK_K; ++i) {
            if (i == T::BLOCK_K - 1) {
                copier.end_step(T::BLOCK_K);
                __pipeline_wait_prior(STAGES - 2);  // this thread's copies for the next step are in
                __syncthreads();  // so are everyone's, and nobody still reads this step's stage
                filling = reading;
                reading = reading == &stages[STAGES - 1] ? &stages[0] : reading + 1;
            }
            // After the last step this reads leftovers, which are never used.
            read_parts(parts[(i + 1) % 2], *reading, (i + 1) % T::BLOCK_K);
            // Started apart, the copies do not queue up in front of those reads.
            if (more && i == 0) copier.start_a(*filling, T::BLOCK_K);
            if (more && i == 3) copier.start_b(*filling, T::BLOCK_K);
            add_products(sums, parts[i % 2]);
        }
    }

    float* out =
        whole ? c + offset(block_row, block_col, n) : partials + offset(piece, 0, T::CELLS);
    const int stride = whole ? n : T::BLOCK_N;
    const bool adjacent = WIDTH == 4 || !whole;  // partial sums stay in their places, aligned
#pragma unroll
    for (int y = 0; y < T::THREAD_M; ++y) {
#pragma unroll
        for (int x = 0; x < T::THREAD_N; x += 4) {
            const int row = row_in_block<T>(y);
            const int place = col_in_block<T>(x);
            const int col = column_at<WIDTH>(place);
            if (row < m - block_row && col < n - block_col) {
                float* to = &out[offset(row, adjacent ? place : col, stride)];
                store4(to, &sums[y][x], adjacent, n - block_col - col);
            }
        }
    }
}

// One thread adds up four cells of a split tile. Unlike atomics, it keeps to one order, so the
// result is the same every time.
template <typename T, int WIDTH>
__global__ void __launch_bounds__(T::THREADS, 1)
    add_pieces(const float* partials, float* c, int m, int n, int k, Plan plan) {
    const int tile = plan.whole + blockIdx.y;
    const int cell = (blockIdx.x * blockDim.x + threadIdx.x) * 4;
    const int row = tile / ceil_div(n, T::BLOCK_N) * T::BLOCK_M + cell / T::BLOCK_N;
    const int col =
        tile % ceil_div(n, T::BLOCK_N) * T::BLOCK_N + column_at<WIDTH>(cell % T::BLOCK_N);
    if (row >= m || col >= n) return;

    float sums[4] = {};
    for (int i = 0; i < ceil_div(k, plan.depth); ++i) {
        alignas(16) float values[4];
        copy4(values, &partials[offset(i * plan.split + blockIdx.y, cell, T::CELLS)]);
        for (int j = 0; j < 4; ++j) sums[j] += values[j];
    }
    store4(&c[offset(row, col, n)], sums, WIDTH == 4, n - col);
}

// Rough costs, fitted on an H100. The unit is a multiprocessor's time for one multiply-add.
constexpr double COPY_COST = 17;       // bringing one float to shared memory by itself
constexpr double VECTOR_COST = 9;      // bringing one as part of an aligned four
constexpr double WAIT_COST = 1100;     // stalls, per term; a multiprocessor's blocks share them
constexpr double EXTRA_TERMS = 30;     // a block's start and end, if no other block hides them
constexpr double LAUNCH_COST = 800e3;  // starting add_pieces
constexpr double PARTIAL_COST = 0.27;  // one partial sum's trip through memory

// The time that one multiprocessor needs for so many blocks of so many terms.
template <typename T>
double cost_of(int blocks, int terms, bool aligned) {
    const double b_cost = aligned ? VECTOR_COST : COPY_COST;
    const double work = T::CELLS + COPY_COST * T::BLOCK_M + b_cost * T::BLOCK_N;
    return blocks == 0 ? 0 : (blocks * work + WAIT_COST) * (terms + EXTRA_TERMS / T::RESIDENT);
}

template <typename T>
Plan best_plan(int m, int n, int k, bool aligned, int multiprocessors) {
    const int tiles = ceil_div(m, T::BLOCK_M) * ceil_div(n, T::BLOCK_N);
    const int steps = ceil_div(k, T::BLOCK_K);
    const int places = T::RESIDENT * multiprocessors;
    constexpr bool ALONE = T::RESIDENT == 1;  // a block has its multiprocessor to itself
    Plan best = {tiles, 0, k, cost_of<T>(ceil_div(tiles, multiprocessors), k, aligned)};

    const auto consider = [&](int split, int piece_steps) {
        if (split == 0 || piece_steps == steps) return;
        const int whole = tiles - split;
        const int depth = piece_steps * T::BLOCK_K;
        const int pieces = split * ceil_div(k, depth);

        // Blocks that share multiprocessors are dealt out unevenly if many pieces join whole tiles.
        if (!ALONE && whole > 0 && pieces >= multiprocessors) return;

        // The short last pieces are free if the multiprocessors left idle get through them in time.
        const int long_pieces = split * (k / depth);
        const int idle = ceil_div(long_pieces, multiprocessors) * multiprocessors - long_pieces;
        const double room = (depth + EXTRA_TERMS) / (k % depth + EXTRA_TERMS);
        const bool hidden = ALONE && idle > 0 && ceil_div(split, idle) <= room;
        const int waves = ceil_div(hidden ? long_pieces : pieces, multiprocessors);
        const double cost = cost_of<T>(whole / multiprocessors, k, aligned) + LAUNCH_COST +
                            cost_of<T>(waves, depth, aligned) + PARTIAL_COST * T::CELLS * pieces;
        if (cost < best.cost) best = {whole, split, depth, cost};
    };
    // Split the whole last wave, or only the tiles that cannot be dealt out evenly.
    for (const int split : {tiles % places, tiles % multiprocessors}) {
        for (int shares = 2; shares <= (ALONE ? 16 : 8); ++shares) {
            consider(split, ceil_div(steps, shares));            // equal pieces
            if (ALONE) consider(split, steps - steps / shares);  // a long piece and a short one
        }
        for (int blocks = places; split > 0 && blocks >= split; blocks -= multiprocessors) {
            consider(split, ceil_div(steps, blocks / split));  // as many as fill the card evenly
        }
    }
    return best;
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

template <typename T, int WIDTH>
void run(const float* a, const float* b, float* c, int m, int n, int k, Plan plan) {
    const int pieces = plan.split * ceil_div(k, plan.depth);
    float* partials = scratch(static_cast<size_t>(pieces) * T::CELLS);
    if (pieces > 0 && partials == nullptr) return;
    matmul<T, WIDTH><<<plan.whole + pieces, T::THREADS>>>(a, b, c, m, n, k, plan, partials);
    if (pieces == 0) return;
    const dim3 grid(T::CELLS / (T::THREADS * 4), plan.split);
    add_pieces<T, WIDTH><<<grid, T::THREADS>>>(partials, c, m, n, k, plan);
}

template <typename... Tilings>
void run_cheapest(const float* a, const float* b, float* c, int m, int n, int k) {
    int device = 0;
    int multiprocessors = 1;
    cudaGetDevice(&device);
    cudaDeviceGetAttribute(&multiprocessors, cudaDevAttrMultiProcessorCount, device);
    const bool aligned = reinterpret_cast<size_t>(b) % 16 == 0 &&
                         reinterpret_cast<size_t>(c) % 16 == 0 && n % 4 == 0;

    const std::array plans = {best_plan<Tilings>(m, n, k, aligned, multiprocessors)...};
    const std::array runs = {(aligned ? run<Tilings, 4> : run<Tilings, 1>)...};
    const auto cheaper = [](const Plan& x, const Plan& y) { return x.cost < y.cost; };
    const size_t best = std::min_element(plans.begin(), plans.end(), cheaper) - plans.begin();
    runs[best](a, b, c, m, n, k, plans[best]);
}

cudaError_t launch(const float* a, const float* b, float* c, int m, int n, int k) {
    run_cheapest<Large, Tall, Medium, Compact, Wide, Small>(a, b, c, m, n, k);
    return cudaGetLastError();  // the last failure of any call above, not only of a launch
}

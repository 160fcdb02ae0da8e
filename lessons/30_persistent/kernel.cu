// Blocks that stay: each works through many tiles, so one tile's end overlaps the next one's start.

#include <algorithm>
#include <climits>

#include "hopper/matrices.cuh"
#include "hopper/ptx.cuh"

constexpr int BLOCK_M = 128;    // a tile of c has BLOCK_M rows,
constexpr int BLOCK_K = STRIP;  // and gets BLOCK_K terms in one step
constexpr int GROUP_M = 64;     // a warpgroup, four warps, computes GROUP_M of those rows,
constexpr int GROUP_K = 16;     // adding GROUP_K terms with each wgmma
constexpr int WARP_M = 16;
constexpr int LANES = 32;
constexpr int GROUP = 4 * LANES;
constexpr int WARPS = BLOCK_M / WARP_M;   // those of the consumers
constexpr int CONSUMERS = WARPS * LANES;  // the first threads of the block
constexpr int THREADS = CONSUMERS + GROUP;
// The blocks of a cluster take tiles that lie one below the other, and so need the same tiles of b.
constexpr int CLUSTER = 2;
constexpr int SHARE = BLOCK_K / CLUSTER;  // the rows of such a tile that each of them fetches
constexpr int BAND = 8;                   // c is worked through in bands, this many clusters high

template <int COLUMNS, int STAGE_COUNT>
struct Tiling {
    static constexpr int BLOCK_N = COLUMNS;
    static constexpr int STRIPS = BLOCK_N / STRIP;
    static constexpr int STAGES = STAGE_COUNT;
};

template <typename T>
struct alignas(1024) Stage {
    __half tile_a[BLOCK_M][BLOCK_K];
    __half tile_b[T::STRIPS][BLOCK_K][STRIP];
};

template <typename T>
struct Shared {
    Stage<T> stages[T::STAGES];
    __half boxes[WARPS][WARP_M][STRIP];  // each warp's results, on their way out
    Barrier full[T::STAGES];             // a phase ends each time that the stage has been filled,
    Barrier empty[T::STAGES];            // and here when the whole cluster has read it
};

// A job is one tile of c for each block of a cluster, and one piece of k.
struct Plan {
    int rows, cols;  // c, in jobs
    int steps;       // all of k
    int depth;       // the steps in a piece
    int pieces;
    float* parts;  // where the pieces' sums go, or null if the tiles go straight to c
    __host__ __device__ int jobs() const { return rows * cols * pieces; }
};

struct Job {
    int row, col, piece, first_step, end_step;
};

// Jobs that run at the same time form a patch of c that is nearly square, not a long row. So they
// need fewer tiles of a and b between them, and find more of those in the L2 cache.
template <typename T>
__device__ Job job_of(const Plan& plan, int number) {
    const int piece = number / (plan.rows * plan.cols);
    const int tile = number % (plan.rows * plan.cols);
    const int top = tile / (BAND * plan.cols) * BAND;
    const int height = min(BAND, plan.rows - top);
    const int within = tile - top * plan.cols;
    const int row = (top + within % height) * CLUSTER + blockIdx.x % CLUSTER;
    // Every other band runs backwards, and so starts on the tiles of b that were used last.
    const int col = top / BAND % 2 == 0 ? within / height : plan.cols - 1 - within / height;
    return {row * BLOCK_M, col * T::BLOCK_N, piece, piece * plan.depth,
            min((piece + 1) * plan.depth, plan.steps)};
}

// The ring goes on turning from job to job, so the producer is soon a whole ring ahead.
template <typename T>
__device__ void produce(Shared<T>& ring, const CUtensorMap& a, const CUtensorMap& b,
                        const Plan& plan) {
    unsigned turn = 0;
    for (int number = blockIdx.x / CLUSTER; number < plan.jobs(); number += gridDim.x / CLUSTER) {
        const Job job = job_of<T>(plan, number);
        for (int step = job.first_step; step < job.end_step; ++step, ++turn) {
            Stage<T>& stage = ring.stages[turn % T::STAGES];
            Barrier& full = ring.full[turn % T::STAGES];
            wait_for_phase(ring.empty[turn % T::STAGES], turn / T::STAGES - 1);
            arrive_and_expect(full, sizeof(stage));
            load_box(stage.tile_a, a, job.row, step * BLOCK_K, full);
            // Each block fetches its share of b's tile, for all of them.
            const int i = blockIdx.x % CLUSTER * SHARE;
            for (int strip = 0; strip < T::STRIPS; ++strip) {
                multicast_box(stage.tile_b[strip][i], b, step * BLOCK_K + i,
                              job.col + strip * STRIP, full, (1 << CLUSTER) - 1);
            }
        }
    }
}

template <typename T>
__device__ void start_products(float (&sums)[T::BLOCK_N / 8][4], const Stage<T>& stage) {
    wgmma_fence();
#pragma unroll
    for (int i = 0; i < BLOCK_K; i += GROUP_K) {
        wgmma(sums, describe(&stage.tile_a[threadIdx.x / GROUP * GROUP_M][i]),
              describe(&stage.tile_b[0][i][0], sizeof(stage.tile_b[0])));
    }
    wgmma_commit();
}

// Every producer of the cluster writes to this stage, so each must hear that the warp has read it.
template <typename T>
__device__ void release(Shared<T>& ring, unsigned turn) {
    const unsigned lane = threadIdx.x % LANES;
    if (lane < CLUSTER) arrive_in_block(ring.empty[turn % T::STAGES], lane);
}

__device__ unsigned packed_halves(const float pair[2]) {
    const __half2 halves = __floats2half2_rn(pair[0], pair[1]);
    return *reinterpret_cast<const unsigned*>(&halves);
}

// The warp puts a strip of its results into its box, and leaves the rest to TMA.
__device__ void send_strip(__half (*box)[STRIP], const CUtensorMap& c, int row, int col,
                           const unsigned parts[][4]) {
    const unsigned lane = threadIdx.x % LANES;
    if (lane == 0) wait_for_stores<0>();  // the last strip has left the box
    __syncwarp();
#pragma unroll
    for (int x = 0; x < STRIP / 16; ++x)
        stmatrix(&box[lane % WARP_M][((2 * x + lane / WARP_M) ^ (lane % 8)) * CHUNK], parts[x]);
    fence_proxy_async();
    __syncwarp();
    if (lane == 0) {
        store_box(c, row, col, box);
        commit_stores();
    }
}

// The parts have room for whole tiles, so they need no guard.
template <typename T>
__device__ void store_part(const Plan& plan, const Job& job, const float sums[][4]) {
    const int rows = plan.rows * CLUSTER * BLOCK_M, cols = plan.cols * T::BLOCK_N;
    const unsigned warp = threadIdx.x / LANES, lane = threadIdx.x % LANES;
    const int row = job.piece * rows + job.row + warp * WARP_M + lane / 4;
#pragma unroll
    for (int x = 0; x < T::BLOCK_N / 8; ++x) {
        float* to = &plan.parts[offset(row, job.col + x * 8 + lane % 4 * 2, cols)];
        *reinterpret_cast<float2*>(to) = make_float2(sums[x][0], sums[x][1]);
        *reinterpret_cast<float2*>(to + 8 * cols) = make_float2(sums[x][2], sums[x][3]);
    }
}

template <typename T>
__device__ void consume(Shared<T>& ring, const CUtensorMap& c, const Plan& plan) {
    const unsigned warp = threadIdx.x / LANES;
    unsigned turn = 0;
    // A finished tile waits here as halves, and leaves a strip at a time during the next job.
    unsigned results[T::BLOCK_N / 16][4];
    Job finished = {-1};
    const auto send = [&](int strip) {
        if (finished.row < 0) return;
        send_strip(ring.boxes[warp], c, finished.row + warp * WARP_M, finished.col + strip * STRIP,
                   &results[strip * STRIP / 16]);
    };
    for (int number = blockIdx.x / CLUSTER; number < plan.jobs(); number += gridDim.x / CLUSTER) {
        const Job job = job_of<T>(plan, number);
        const int steps = job.end_step - job.first_step;
        float sums[T::BLOCK_N / 8][4] = {};
        for (int step = 0; step < steps; ++step, ++turn) {
            wait_for_phase(ring.full[turn % T::STAGES], turn / T::STAGES);
            start_products(sums, ring.stages[turn % T::STAGES]);
            wgmma_wait<1>();
            if (step > 0) release(ring, turn - 1);
#pragma unroll
            for (int strip = 0; strip < T::STRIPS; ++strip) {
                if (step == min(strip, steps - 1)) send(strip);
            }
        }
        wgmma_wait<0>();
        release(ring, turn - 1);

        if (plan.parts != nullptr) {
            store_part<T>(plan, job, sums);
            continue;
        }
#pragma unroll
        for (int i = 0; i < T::BLOCK_N / 4; ++i)
            results[i / 4][i % 4] = packed_halves(&sums[i / 2][i % 2 * 2]);
        finished = job;
    }
#pragma unroll
    for (int strip = 0; strip < T::STRIPS; ++strip) send(strip);
    wait_for_stores<0>();  // shared memory goes when the block does
}

template <typename T>
__global__ void __cluster_dims__(CLUSTER, 1, 1) __launch_bounds__(THREADS, 1)
    matmul(const __grid_constant__ CUtensorMap a, const __grid_constant__ CUtensorMap b,
           const __grid_constant__ CUtensorMap c, Plan plan) {
    extern __shared__ __align__(1024) char memory[];
    auto& ring = *reinterpret_cast<Shared<T>*>(memory);
    if (threadIdx.x == 0) {
        for (Barrier& barrier : ring.full) barrier_init(barrier, 1);
        for (Barrier& barrier : ring.empty) barrier_init(barrier, CLUSTER * WARPS);
        fence_barrier_init();
    }
    sync_cluster();  // every block has its barriers

    if (threadIdx.x < CONSUMERS) {
        take_registers<232>();
        consume(ring, c, plan);
    } else {
        give_registers<40>();
        if (threadIdx.x == CONSUMERS) produce(ring, a, b, plan);
    }
    sync_cluster();  // no block leaves while another may still arrive on its barriers
}

// Each part has part_rows x part_cols floats.
__global__ void add_pieces(const float* parts, int pieces, int part_rows, int part_cols, __half* c,
                           int n) {
    const int row = blockIdx.x, col = blockIdx.y * blockDim.x + threadIdx.x;
    if (col >= n) return;
    float sum = 0;
#pragma unroll 8
    for (int piece = 0; piece < pieces; ++piece)
        sum += parts[offset(piece * part_rows + row, col, part_cols)];
    c[offset(row, col, n)] = __float2half(sum);
}

template <typename T>
int tiles_of(int m, int n) {
    return ceil_div(m, CLUSTER * BLOCK_M) * CLUSTER * ceil_div(n, T::BLOCK_N);
}

Scratch padded_a, padded_b, parts;

template <typename T>
cudaError_t run(const __half* a, const __half* b, __half* c, int m, int n, int k,
                int multiprocessors) {
    // Cuts k into as many pieces as the card has room for, if each is still worth a block.
    constexpr int FEWEST_STEPS = 8;
    Plan plan = {ceil_div(m, CLUSTER * BLOCK_M), ceil_div(n, T::BLOCK_N), ceil_div(k, BLOCK_K)};
    const int room = std::min(multiprocessors / tiles_of<T>(m, n), plan.steps / FEWEST_STEPS);
    plan.depth = ceil_div(plan.steps, std::max(room, 1));
    plan.pieces = ceil_div(plan.steps, plan.depth);

    CUtensorMap map_a, map_b, map_c = {};
    TRY(map_input(map_a, a, m, k, BLOCK_M, padded_a));
    TRY(map_input(map_b, b, k, n, SHARE, padded_b));
    const int part_rows = plan.rows * CLUSTER * BLOCK_M, part_cols = plan.cols * T::BLOCK_N;
    if (plan.pieces == 1 && rows_are_aligned(c, n)) {
        TRY(encode_map(map_c, c, m, n, n, WARP_M));
    } else {
        plan.parts = parts.get<float>(offset(plan.pieces * part_rows, 0, part_cols));
        if (plan.parts == nullptr) return cudaGetLastError();
    }

    constexpr int BYTES = sizeof(Shared<T>);
    TRY(cudaFuncSetAttribute(matmul<T>, cudaFuncAttributeMaxDynamicSharedMemorySize, BYTES));
    // No more clusters than it takes to finish in the fewest rounds. Idle ones draw no power.
    const int rounds = ceil_div(plan.jobs(), multiprocessors / CLUSTER);
    const int clusters = ceil_div(plan.jobs(), rounds);
    matmul<T><<<clusters * CLUSTER, THREADS, BYTES>>>(map_a, map_b, map_c, plan);
    if (plan.parts != nullptr) {
        add_pieces<<<dim3(m, ceil_div(n, 256)), 256>>>(plan.parts, plan.pieces, part_rows,
                                                       part_cols, c, n);
    }
    return cudaGetLastError();
}

cudaError_t launch(const __half* a, const __half* b, __half* c, int m, int n, int k) {
    int device = 0;
    int multiprocessors = 0;
    TRY(cudaGetDevice(&device));
    TRY(cudaDeviceGetAttribute(&multiprocessors, cudaDevAttrMultiProcessorCount, device));
    // The tiling that ends soonest. A narrow tile takes longer for its size, since a is read more.
    auto best = run<Tiling<256, 4>>;
    int least = INT_MAX;
    const auto consider = [&](auto tiling) {
        using T = decltype(tiling);
        const int time = ceil_div(tiles_of<T>(m, n), multiprocessors) * (T::BLOCK_N + 32);
        if (time >= least) return;
        least = time;
        best = run<T>;
    };
    consider(Tiling<256, 4>());
    consider(Tiling<192, 5>());
    consider(Tiling<128, 6>());
    consider(Tiling<64, 8>());
    return best(a, b, c, m, n, k, multiprocessors);
}

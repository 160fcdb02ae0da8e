// Tensor maps: one thread asks for a whole tile, and an mbarrier says when it has come.

#include "hopper/matrices.cuh"
#include "hopper/ptx.cuh"

constexpr int BLOCK_M = 128;  // a block computes BLOCK_M x BLOCK_N cells of c,
constexpr int BLOCK_N = 128;
constexpr int BLOCK_K = STRIP;  // adding BLOCK_K terms to each in one step
constexpr int WARP_M = 64;      // a warp computes WARP_M x STRIP of those cells,
constexpr int PART = 16;        // from parts of the tiles that are PART x PART halves
constexpr int LANES = 32;
constexpr int STRIPS = BLOCK_N / STRIP;
constexpr int PARTS_M = WARP_M / PART;
constexpr int PARTS_N = STRIP / PART;
constexpr int THREADS = BLOCK_M / WARP_M * STRIPS * LANES;
constexpr int STAGES = 2;

// One step's tiles. b's is cut into strips, one box each. The swizzle repeats every 1024 bytes.
struct alignas(1024) Stage {
    __half tile_a[BLOCK_M][BLOCK_K];
    __half tile_b[STRIPS][BLOCK_K][STRIP];
};

struct Shared {
    Stage stages[STAGES];
    Barrier full[STAGES];  // a phase ends each time that the stage has been filled
};

// One thread does this for the block. TMA fills in zeros for what lies beyond a matrix's edge.
__device__ void start_copies(Stage& stage, Barrier& full, const CUtensorMap& a,
                             const CUtensorMap& b, int step) {
    const int k0 = step * BLOCK_K;
    arrive_and_expect(full, sizeof(Stage));
    load_box(stage.tile_a, a, blockIdx.y * BLOCK_M, k0, full);
    for (int strip = 0; strip < STRIPS; ++strip)
        load_box(stage.tile_b[strip], b, k0, blockIdx.x * BLOCK_N + strip * STRIP, full);
}

// The row that this lane points at, to load the part at (row, col). TMA's swizzle is lesson 26's.
__device__ const __half* lane_row(const __half (*tile)[STRIP], int row, int col) {
    const unsigned lane = threadIdx.x % LANES;
    const unsigned y = row + lane % PART;
    const unsigned x = col + lane / PART * CHUNK;
    return &tile[y][x ^ (y % 8 * CHUNK)];
}

__device__ void add_products(float sums[][2 * PARTS_N][4], const Stage& stage, int row, int strip) {
#pragma unroll
    for (int i = 0; i < BLOCK_K; i += PART) {
        unsigned part_a[PARTS_M][4];
        unsigned part_b[PARTS_N][4];
#pragma unroll
        for (int y = 0; y < PARTS_M; ++y)
            ldmatrix(part_a[y], lane_row(stage.tile_a, row + y * PART, i));
#pragma unroll
        for (int x = 0; x < PARTS_N; ++x)
            ldmatrix_trans(part_b[x], lane_row(stage.tile_b[strip], i, x * PART));
#pragma unroll
        for (int y = 0; y < PARTS_M; ++y) {
#pragma unroll
            for (int x = 0; x < PARTS_N; ++x) {
                mma(sums[y][2 * x], part_a[y], &part_b[x][0]);
                mma(sums[y][2 * x + 1], part_a[y], &part_b[x][2]);
            }
        }
    }
}

// __grid_constant__ lets the kernel take a parameter's address, which TMA needs.
__global__ void __launch_bounds__(THREADS)
    matmul(const __grid_constant__ CUtensorMap a, const __grid_constant__ CUtensorMap b, __half* c,
           int m, int n, int k) {
    extern __shared__ Shared shared[];
    auto& [stages, full] = shared[0];

    const int steps = ceil_div(k, BLOCK_K);
    if (threadIdx.x == 0) {
        for (Barrier& barrier : full) barrier_init(barrier, 1);
        fence_proxy_async();  // TMA will use the barriers too
        for (int step = 0; step < STAGES && step < steps; ++step)
            start_copies(stages[step], full[step], a, b, step);
    }
    __syncthreads();

    const unsigned warp = threadIdx.x / LANES;
    const int warp_row = warp / STRIPS * WARP_M;
    const int strip = warp % STRIPS;
    float sums[PARTS_M][2 * PARTS_N][4] = {};
    for (int step = 0; step < steps; ++step) {
        const int slot = step % STAGES;
        wait_for_phase(full[slot], step / STAGES);
        add_products(sums, stages[slot], warp_row, strip);
        __syncthreads();  // nobody still reads this stage
        if (threadIdx.x == 0 && step + STAGES < steps)
            start_copies(stages[slot], full[slot], a, b, step + STAGES);
    }

    const int row = blockIdx.y * BLOCK_M + warp_row;
    const int col = blockIdx.x * BLOCK_N + strip * STRIP;
#pragma unroll
    for (int y = 0; y < PARTS_M; ++y) {
#pragma unroll
        for (int x = 0; x < 2 * PARTS_N; ++x)
            store_sums(c, m, n, row + y * PART, col + x * 8, sums[y][x]);
    }
}

cudaError_t launch(const __half* a, const __half* b, __half* c, int m, int n, int k) {
    static Scratch padded_a, padded_b;
    CUtensorMap map_a, map_b;
    TRY(map_input(map_a, a, m, k, BLOCK_M, padded_a));
    TRY(map_input(map_b, b, k, n, BLOCK_K, padded_b));
    TRY(cudaFuncSetAttribute(matmul, cudaFuncAttributeMaxDynamicSharedMemorySize, sizeof(Shared)));

    const dim3 grid(ceil_div(n, BLOCK_N), ceil_div(m, BLOCK_M));
    matmul<<<grid, THREADS, sizeof(Shared)>>>(map_a, map_b, c, m, n, k);
    return cudaGetLastError();
}

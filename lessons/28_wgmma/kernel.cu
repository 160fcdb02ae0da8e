// wgmma: four warps multiply straight from shared memory, with no loads into registers.

#include "hopper/matrices.cuh"
#include "hopper/ptx.cuh"

constexpr int BLOCK_M = 128;  // a block computes BLOCK_M x BLOCK_N cells of c,
constexpr int BLOCK_N = 128;
constexpr int BLOCK_K = STRIP;  // adding BLOCK_K terms to each in one step
constexpr int GROUP_M = 64;     // a warpgroup, four warps, computes GROUP_M of those rows,
constexpr int GROUP_K = 16;     // adding GROUP_K terms with each wgmma
constexpr int LANES = 32;
constexpr int GROUP = 4 * LANES;
constexpr int STRIPS = BLOCK_N / STRIP;
constexpr int THREADS = BLOCK_M / GROUP_M * GROUP;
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

// Starts the warpgroup's multiply-adds for one step, and does not wait for them.
__device__ void start_products(float (&sums)[BLOCK_N / 8][4], const Stage& stage, int row) {
    wgmma_fence();
#pragma unroll
    for (int i = 0; i < BLOCK_K; i += GROUP_K) {
        wgmma(sums, describe(&stage.tile_a[row][i]),
              describe(&stage.tile_b[0][i][0], sizeof(stage.tile_b[0])));
    }
    wgmma_commit();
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

    float sums[BLOCK_N / 8][4] = {};
    for (int step = 0; step < steps; ++step) {
        const int slot = step % STAGES;
        wait_for_phase(full[slot], step / STAGES);
        start_products(sums, stages[slot], threadIdx.x / GROUP * GROUP_M);
        wgmma_wait<0>();
        __syncthreads();  // nobody still reads this stage
        if (threadIdx.x == 0 && step + STAGES < steps)
            start_copies(stages[slot], full[slot], a, b, step + STAGES);
    }

    // Each warp has 16 rows.
    const int row = blockIdx.y * BLOCK_M + threadIdx.x / LANES * 16;
#pragma unroll
    for (int x = 0; x < BLOCK_N / 8; ++x)
        store_sums(c, m, n, row, blockIdx.x * BLOCK_N + x * 8, sums[x]);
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

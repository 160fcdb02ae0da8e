/// @file
/// TMA, wgmma and `cuda::barrier`, each with one fault that the lessons' slips do not reach.
#include <cooperative_groups.h>

#include <cuda/barrier>
#include <cuda/pipeline>

#include "hopper/matrices.cuh"
#include "hopper/ptx.cuh"
#include "scenario.cuh"

constexpr int side = 64;

struct alignas(1024) Tiles {
    __half a[side][side];
    __half b[side][side];
    Barrier full;
};

/// Gives `body` two tiles, an mbarrier for one arrival, and the map of a matrix of their size.
template <typename Body>
__global__ void with_tiles(const __grid_constant__ CUtensorMap map, float* out, Body body) {
    __shared__ Tiles tiles;
    if (threadIdx.x == 0) barrier_init(tiles.full, 1);
    __syncthreads();
    body(tiles, map, out[threadIdx.x]);
}

template <typename Body>
void run(Body body, int threads = 128, int mapped_rows = side) {
    const Buffer<__half> matrix(side * side, 1.0F);
    const Buffer out(threads, 0.0F);
    CUtensorMap map = {};
    if (mapped_rows > 0) encode_map(map, matrix.data, mapped_rows, side, side, side);
    with_tiles<<<1, threads>>>(map, out.data, body);
    cudaGetErrorName(cudaDeviceSynchronize());
}

__device__ void fetch(Tiles& tiles, void* to, const CUtensorMap& map, int row, int col) {
    if (threadIdx.x == 0) {
        arrive_and_expect(tiles.full, sizeof tiles.a);
        load_box(to, map, row, col, tiles.full);
    }
    wait_for_phase(tiles.full, 0);
}

__device__ void fill(Tiles& tiles) {
    for (unsigned i = threadIdx.x; i < side * side; i += blockDim.x)
        tiles.a[i / side][i % side] = tiles.b[i / side][i % side] = 1.0F;
}

__device__ void start(float (&sums)[8][4], const __half* a, const __half* b) {
    wgmma_fence();
    wgmma(sums, describe(a), describe(b));
    wgmma_commit();
}

__device__ float first_sum(const __half* a, const __half* b) {
    float sums[8][4] = {};
    start(sums, a, b);
    wgmma_wait<0>();
    return sums[0][0];
}

__device__ void fill_and_publish(Tiles& tiles) {
    fill(tiles);
    fence_proxy_async();
    __syncthreads();
}

SCENARIO(a_box_may_hang_over_every_edge) {
    run([](Tiles& tiles, const CUtensorMap& map, float& out) {
        fetch(tiles, tiles.a, map, -5, 56);
        out = tiles.a[threadIdx.x % side][3];
    });
}

SCENARIO(a_map_that_was_never_encoded) {
    // expect anywhere: error uninitialized: given no tensor map
    run([](Tiles& tiles, const CUtensorMap& map, float&) { fetch(tiles, tiles.a, map, 0, 0); }, 128,
        0);
}

SCENARIO(a_map_larger_than_its_matrix) {
    // expect anywhere: error out-of-bounds: this tensor map reaches past the end
    run([](Tiles& tiles, const CUtensorMap& map, float&) { fetch(tiles, tiles.a, map, 8, 0); }, 128,
        100);
}

SCENARIO(a_box_at_an_odd_column) {
    // expect anywhere: error misaligned: must be a multiple of 8
    run([](Tiles& tiles, const CUtensorMap& map, float&) { fetch(tiles, tiles.a, map, 0, 3); });
}

SCENARIO(a_box_larger_than_its_place) {
    // expect anywhere: error out-of-bounds: does not fit in tiles
    run([](Tiles& tiles, const CUtensorMap& map, float&) {
        if (threadIdx.x == 0) load_box(&tiles.full + 16, map, 0, 0, tiles.full);
    });
}

SCENARIO(a_store_before_the_matrix) {
    // expect anywhere: error out-of-bounds: a store may not
    run([](Tiles& tiles, const CUtensorMap& map, float&) {
        fill_and_publish(tiles);
        if (threadIdx.x == 0) store_box(map, -1, 0, tiles.a);
    });
}

SCENARIO(tiles_that_threads_wrote) {
    run([](Tiles& tiles, const CUtensorMap&, float& out) {
        fill_and_publish(tiles);
        out = first_sum(tiles.a[0], tiles.b[0]);
    });
}

SCENARIO(tiles_that_threads_wrote_with_no_proxy_fence) {
    // expect anywhere: error missing-fence: a wgmma may not see what threads have written
    run([](Tiles& tiles, const CUtensorMap&, float& out) {
        fill(tiles);
        __syncthreads();
        out = first_sum(tiles.a[0], tiles.b[0]);
    });
}

SCENARIO(a_descriptor_for_each_warp) {
    // expect anywhere: error barrier: different descriptors
    run([](Tiles& tiles, const CUtensorMap&, float& out) {
        fill_and_publish(tiles);
        out = first_sum(tiles.a[threadIdx.x / 32 * 8], tiles.b[0]);
    });
}

SCENARIO(half_a_warpgroup) {
    // expect anywhere: error barrier: only 2 of a warpgroup's 4 warps
    run(
        [](Tiles& tiles, const CUtensorMap&, float& out) {
            fill_and_publish(tiles);
            out = first_sum(tiles.a[0], tiles.b[0]);
        },
        64);
}

SCENARIO(sums_are_read_before_the_wait) {
    run([](Tiles& tiles, const CUtensorMap&, float& out) {
        fill_and_publish(tiles);
        float sums[8][4] = {};
        start(sums, tiles.a[0], tiles.b[0]);
        // expect: error race: uses sums that a wgmma may still be adding to
        out = sums[7][3];
        wgmma_wait<0>();
    });
}

SCENARIO(older_sums_and_empty_statements_need_no_wait) {
    run([](Tiles& tiles, const CUtensorMap&, float& out) {
        fill_and_publish(tiles);
        float older[8][4] = {};
        float newer[8][4] = {};
        start(older, tiles.a[0], tiles.b[0]);
        start(older, tiles.a[0], tiles.b[0]);
        start(newer, tiles.a[0], tiles.b[0]);
        asm volatile("" : "+f"(newer[0][0]) : : "memory");
        wgmma_wait<1>();
        out = older[0][0];
        wgmma_wait<0>();
        out += newer[0][0];
    });
}

using BlockBarrier = cuda::barrier<cuda::thread_scope_block>;

__global__ void reverse(const float* in, float* out, int arrivals, bool waits) {
    __shared__ BlockBarrier barrier;
    __shared__ float tile[64];
    if (threadIdx.x == 0) init(&barrier, arrivals);
    __syncthreads();
    cuda::memcpy_async(&tile[threadIdx.x], &in[threadIdx.x], sizeof(float), barrier);
    BlockBarrier::arrival_token token = barrier.arrive();
    // NOLINTNEXTLINE(performance-move-const-arg): wait takes an rvalue.
    if (waits) barrier.wait(std::move(token));
    out[threadIdx.x] = tile[63 - threadIdx.x];
}

void run_reverse(int arrivals, bool waits) {
    const Buffer in(64, 1.0F);
    const Buffer out(64, 0.0F);
    reverse<<<1, 64>>>(in.data, out.data, arrivals, waits);
    cudaGetErrorName(cudaDeviceSynchronize());
}

SCENARIO(a_cuda_barrier_waits_for_its_copies) {
    run_reverse(64, true);
}

SCENARIO(a_cuda_barrier_counts_one_too_many) {
    // expect anywhere: error deadlock: counts to 65, and gets to 64
    run_reverse(65, true);
}

SCENARIO(a_cuda_barrier_is_not_waited_for) {
    // expect anywhere: error race: before it has been filled
    run_reverse(64, false);
}

/// Reverses three rows, one after the other, through one stage.
template <typename Pipeline>
__device__ void reverse_rows(Pipeline pipeline, const float* in, float* out) {
    __shared__ float tile[64];
    for (int row = 0; row < 3; ++row) {
        pipeline.producer_acquire();
        cuda::memcpy_async(&tile[threadIdx.x], &in[threadIdx.x], sizeof(float), pipeline);
        pipeline.producer_commit();
        pipeline.consumer_wait();
        out[threadIdx.x] += tile[63 - threadIdx.x];
        pipeline.consumer_release();
    }
}

__global__ void pipelined(const float* in, float* out, bool of_block) {
    __shared__ cuda::pipeline_shared_state<cuda::thread_scope_block, 1> state;
    if (of_block)
        return reverse_rows(cuda::make_pipeline(cooperative_groups::this_thread_block(), &state),
                            in, out);
    reverse_rows(cuda::make_pipeline(), in, out);
}

void run_pipelined(bool of_block) {
    const Buffer in(64, 1.0F);
    const Buffer out(64, 0.0F);
    pipelined<<<1, 64>>>(in.data, out.data, of_block);
    out.fetch();
}

SCENARIO(a_blocks_pipeline_orders_its_threads) {
    run_pipelined(true);
}

SCENARIO(a_threads_pipeline_orders_no_other_thread) {
    // expect anywhere: error race: tile
    run_pipelined(false);
}

SCENARIO(a_named_barrier_counts_a_warp_too_many) {
    run([](Tiles&, const CUtensorMap&, float&) {
        // expect: error deadlock: barrier 1
        if (threadIdx.x < 64) asm volatile("bar.sync 1, 96;" ::: "memory");
        __syncthreads();
    });
}

int main(int /*argc*/, char** argv) {
    return run_scenario(argv);
}

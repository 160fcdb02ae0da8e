/// @file
/// Clusters: what orders two blocks, how long their shared memory lasts, and products that need
/// both blocks of a pair.
#include <cooperative_groups.h>

#include <cstdlib>

#include "scenario.cuh"

namespace cg = cooperative_groups;

/// Gives `body` its own block's array, which is filled, and the other's.
template <typename Body>
__global__ void __cluster_dims__(2) in_pairs(float* out, Body body) {
    __shared__ float values[32];
    values[threadIdx.x] = static_cast<float>(blockIdx.x);
    const cg::cluster_group cluster = cg::this_cluster();
    body(values, cluster.map_shared_rank(values, cluster.block_rank() == 0 ? 1 : 0),
         out[blockIdx.x * 32 + threadIdx.x]);
}

template <typename Body>
void run(Body body, int blocks = 4) {
    const Buffer out(blocks * 32, 0.0F);
    in_pairs<<<blocks, 32>>>(out.data, body);
    cudaGetErrorName(cudaGetLastError());
    cudaGetErrorName(cudaDeviceSynchronize());
}

SCENARIO(blocks_swap_values) {
    run([](float* own, const float* other, float& out) {
        cg::this_cluster().sync();
        out = other[31 - threadIdx.x];
        cg::this_cluster().sync();
        own[threadIdx.x] = out;
    });
}

SCENARIO(syncthreads_does_not_order_two_blocks) {
    // expect anywhere: error race: a barrier for the whole cluster
    run([](float* /*own*/, const float* other, float& out) {
        __syncthreads();
        if (blockIdx.x % 2 == 1) out = other[threadIdx.x];
        cg::this_cluster().sync();
    });
}

SCENARIO(syncthreads_does_not_order_two_blocks_in_global_memory) {
    // expect anywhere: error race: one thread reads
    run([](float* /*own*/, const float* /*other*/, float& out) {
        if (blockIdx.x == 0) out = 1;
        __syncthreads();
        if (blockIdx.x == 1) out = *(&out - 32);
    });
}

SCENARIO(relaxed_barrier_passes_on_no_write) {
    // expect anywhere: error race: one thread reads values while another writes it
    run([](float* /*own*/, const float* other, float& out) {
        asm volatile("barrier.cluster.arrive.relaxed; barrier.cluster.wait;");
        out = other[threadIdx.x];
        cg::this_cluster().sync();
    });
}

SCENARIO(relaxed_barrier_keeps_a_block_alive) {
    run([](float* /*own*/, const float* other, float& out) {
        cg::this_cluster().sync();
        out = other[threadIdx.x];
        asm volatile("barrier.cluster.arrive.relaxed; barrier.cluster.wait;");
    });
}

SCENARIO(first_block_does_not_wait_for_its_reader) {
    run([](float* /*own*/, const float* other, float& out) {
        cg::this_cluster().sync();
        // expect: error lifetime: uses that of block (0,0,0), which does not wait
        if (blockIdx.x == 1) out = other[threadIdx.x];
    });
}

SCENARIO(second_block_does_not_wait_for_its_reader) {
    run([](float* /*own*/, const float* other, float& out) {
        cg::this_cluster().sync();
        // expect: error lifetime: uses that of block (3,0,0), which does not wait
        if (blockIdx.x == 2) out = other[threadIdx.x];
    });
}

SCENARIO(block_index_for_a_rank) {
    run([](float* own, const float* /*other*/, float& out) {
        cg::this_cluster().sync();
        // expect: error out-of-bounds: asks for rank 2, and the cluster has 2 blocks
        out = *cg::this_cluster().map_shared_rank(own, static_cast<int>(blockIdx.x ^ 1));
        cg::this_cluster().sync();
    });
}

SCENARIO(overrun_in_the_other_block) {
    run([](float* /*own*/, const float* other, float& out) {
        cg::this_cluster().sync();
        // expect: error out-of-bounds: past the end of values
        out = other[threadIdx.x + 1];
        cg::this_cluster().sync();
    });
}

SCENARIO(grid_of_one_and_a_half_clusters) {
    // expect anywhere: error launch: the grid is 3 in x, which is no multiple of the cluster's 2
    run([](float* /*own*/, const float* /*other*/, float& /*out*/) {}, 3);
}

constexpr int tile = 16;

/// A pair takes two tiles of c, one below the other, and goes on to others until none is left. Each
/// block loads half of b's tile, for both.
__global__ void pairs_share_b(const float* a, const float* b, float* c, int m, int n, int k,
                              int row_of_b) {
    __shared__ float tile_a[tile][tile];
    __shared__ float tile_b[tile][tile];
    const cg::cluster_group cluster = cg::this_cluster();
    const int x = threadIdx.x;
    const int y = threadIdx.y;
    const int rank = cluster.block_rank();
    const int across = (n + tile - 1) / tile;
    const int jobs = (m + 2 * tile - 1) / (2 * tile) * across;
    for (int job = blockIdx.x; job < jobs; job += gridDim.x) {
        const int row = (job / across * 2 + rank) * tile + y;
        const int col = job % across * tile + x;
        float sum = 0;
        for (int first = 0; first < k; first += tile) {
            cluster.sync();
            tile_a[y][x] = row < m && first + x < k ? a[row * k + first + x] : 0;
            if (y % 2 == rank) {
                tile_b[y][x] = first + y < k && col < n ? b[(first + y) * row_of_b + col] : 0;
                *cluster.map_shared_rank(&tile_b[y][x], 1 - rank) = tile_b[y][x];
            }
            cluster.sync();
            for (int i = 0; i < tile; ++i) sum += tile_a[y][i] * tile_b[i][x];
        }
        if (row < m && col < n) c[row * n + col] = sum;
    }
}

void multiply_in_pairs(int m, int n, int k, int pairs, int row_of_b) {
    const Buffer a(m * k, 1.0F);
    const Buffer b(k * n, 2.0F);
    const Buffer c(m * n);
    cudaLaunchAttribute attribute = {cudaLaunchAttributeClusterDimension, {{1, 2, 1}}};
    const cudaLaunchConfig_t config = {dim3(pairs, 2), dim3(tile, tile), 0, nullptr, &attribute, 1};
    cudaLaunchKernelEx(&config, pairs_share_b, a.data, b.data, c.data, m, n, k, row_of_b);
    for (const float cell : c.fetch()) {
        if (cell != 2.0F * static_cast<float>(k)) std::exit(1);
    }
}

SCENARIO(pairs_take_many_tiles) {
    // verdict: right: 70×37
    multiply_in_pairs(70, 45, 37, 2, 45);
}

SCENARIO(pairs_take_a_wrong_stride) {
    // expect anywhere: error wrong-product: 45
    multiply_in_pairs(70, 45, 37, 2, 37);
}

SCENARIO(sample_of_pairs) {
    // verdict: right: 500×210
    multiply_in_pairs(500, 330, 210, 16 * 21, 330);
}

SCENARIO(sample_of_pairs_that_stay) {
    // verdict: right: 500×210
    multiply_in_pairs(500, 330, 210, 66, 330);
}

int main(int /*argc*/, char** argv) {
    return run_scenario(argv);
}

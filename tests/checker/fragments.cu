/// @file
/// The rules of WMMA: each broken, and each kept in a way that looks as if it were not.
#include <mma.h>

#include "scenario.cuh"

using namespace nvcuda::wmma;
using Left = fragment<matrix_a, 16, 16, 16, half, row_major>;
using Right = fragment<matrix_b, 16, 16, 16, half, row_major>;
using Sums = fragment<accumulator, 16, 16, 16, float>;

template <typename Body>
__global__ void with_buffers(const half* in, float* out, Body body) {
    body(in, out);
}

template <typename Body>
void run(dim3 block, Body body) {
    const Buffer<half> in(1024, 1.0F);
    const Buffer out(1024, 0.0F);
    with_buffers<<<1, block>>>(in.data, out.data, body);
    cudaGetErrorName(cudaDeviceSynchronize());
}

__device__ Sums filled_with(float value) {
    Sums sums;
    fill_fragment(sums, value);
    return sums;
}

SCENARIO(guard_for_each_thread) {
    run(32, [](const half* in, float* /*out*/) {
        Left left;
        // expect: error barrier: thread (20,0,0) of block (0,0,0) ends without it
        if (threadIdx.x < 20) load_matrix_sync(left, in, 16);
    });
}

SCENARIO(lanes_wait_at_a_barrier_instead) {
    run(64, [](const half* /*in*/, float* out) {
        // expect: error barrier: must call store_matrix_sync together, but only 1 does
        if (threadIdx.x == 33) store_matrix_sync(out, filled_with(1), 16, mem_row_major);
        __syncthreads();
    });
}

SCENARIO(lanes_in_two_branches) {
    run(dim3(16, 2), [](const half* in, float* /*out*/) {
        Left left;
        // expect: error barrier: make blockDim.x a multiple of 32
        if (threadIdx.y == 0) load_matrix_sync(left, in, 16);
        if (threadIdx.y == 1) load_matrix_sync(left, in + 256, 16);
    });
}

SCENARIO(block_ends_in_part_of_a_warp) {
    run(48, [](const half* /*in*/, float* /*out*/) {
        Sums sums = filled_with(0);
        // expect: error barrier: gives a block 48 threads, which leaves this warp 16
        mma_sync(sums, Left{}, Right{}, sums);
    });
}

SCENARIO(guard_for_each_warp) {
    run(80, [](const half* /*in*/, float* out) {
        const unsigned warp = threadIdx.x / 32;
        if (warp < 2) store_matrix_sync(out + warp * 256, filled_with(1), 16, mem_row_major);
        __syncthreads();
    });
}

SCENARIO(pointer_for_each_thread) {
    run(32, [](const half* in, float* /*out*/) {
        Left left;
        // expect: error barrier: thread (1,0,0) of block (0,0,0) passes element 16 of
        load_matrix_sync(left, in + threadIdx.x * 16, 16);
    });
}

SCENARIO(leading_dimension_for_each_thread) {
    run(32, [](const half* in, float* /*out*/) {
        Left left;
        // expect: error barrier: give load_matrix_sync different leading dimensions
        load_matrix_sync(left, in, threadIdx.x < 8 ? 16 : 32);
    });
}

SCENARIO(stored_to_a_local_array) {
    run(32, [](const half* /*in*/, float* /*out*/) {
        float cells[256];
        // expect: error wrong-space: cannot be stored to a local array
        store_matrix_sync(cells, filled_with(1), 16, mem_row_major);
    });
}

SCENARIO(shared_rows_padded_by_two) {
    run(32, [](const half* /*in*/, float* /*out*/) {
        __shared__ half tile[16][18];
        Left left;
        // expect: error misaligned: make each row of tile 24 elements long
        load_matrix_sync(left, tile[0], 18);
    });
}

SCENARIO(global_rows_of_even_length) {
    run(32, [](const half* in, float* /*out*/) {
        Left left;
        // expect: warning misaligned: must be a multiple of 8, and this is 18
        load_matrix_sync(left, in, 18);
    });
}

SCENARIO(global_rows_of_odd_length) {
    run(32, [](const half* /*in*/, float* out) {
        // expect: error misaligned: reports no error, and uses the wrong elements
        store_matrix_sync(out, filled_with(1), 17, mem_row_major);
    });
}

SCENARIO(start_off_the_boundary) {
    run(32, [](const half* in, float* /*out*/) {
        Left left;
        // expect: error misaligned: this fragment starts at element 3 of
        load_matrix_sync(left, in + 3, 16);
    });
}

SCENARIO(one_row_for_all) {
    run(32, [](const half* in, float* /*out*/) {
        Left left;
        load_matrix_sync(left, in + 8, 0);
    });
}

SCENARIO(stored_rows_overlap) {
    run(32, [](const half* /*in*/, float* out) {
        // expect: error race: so it must be at least 16
        store_matrix_sync(out, filled_with(threadIdx.x), 8, mem_row_major);
    });
}

SCENARIO(past_a_shared_tile) {
    run(32, [](const half* /*in*/, float* /*out*/) {
        __shared__ float tile[16][16];
        // expect: error out-of-bounds: the fragment is 16×16, and its rows start 32 elements apart
        store_matrix_sync(tile[0], filled_with(1), 32, mem_row_major);
    });
}

// Passes the input through a tile, twice. Each warp fills the tile that `writer` picks for it, and
// loads its own.
template <typename Writer>
__device__ void through_tiles(const half* in, float* out, int filled, Writer writer) {
    __shared__ half tiles[2][256];
    __shared__ float results[2][256];
    const unsigned warp = threadIdx.x / 32;
    for (int round = 0; round < 2; ++round) {
        for (int i = threadIdx.x % 32; i < filled; i += 32)
            tiles[writer(warp)][i] = in[i] + half(round);
        Left left;
        Right right;
        Sums sums = filled_with(0);
        load_matrix_sync(left, tiles[warp], 16);
        load_matrix_sync(right, tiles[warp], 16);
        mma_sync(sums, left, right, sums);
        store_matrix_sync(results[warp], sums, 16, mem_row_major);
        for (int i = threadIdx.x % 32; i < 256; i += 32) out[warp * 256 + i] += results[warp][i];
    }
}

SCENARIO(a_warp_needs_no_barrier_around_its_own_tile) {
    run(64, [](const half* in, float* out) {
        through_tiles(in, out, 256, [](unsigned warp) { return warp; });
    });
}

SCENARIO(two_warps_need_one) {
    // expect anywhere: error race: one thread reads tiles while another writes it
    run(64, [](const half* in, float* out) {
        through_tiles(in, out, 256, [](unsigned warp) { return 1 - warp; });
    });
}

template <bool b_by_columns>
__global__ void tiled_product(const half* a, const half* b, float* c, int m, int n, int k, int lda,
                              int ldc) {
    const int row = blockIdx.y * 16;
    const int col = blockIdx.x * 16;
    Left left;
    Right right;
    Sums sums = filled_with(0);
    for (int p = 0; p < k; p += 16) {
        load_matrix_sync(left, a + row * lda + p, lda);
        load_matrix_sync(right, b + (b_by_columns ? col * k + p : p * n + col),
                         b_by_columns ? k : n);
        mma_sync(sums, left, right, sums);
    }
    store_matrix_sync(c + row * ldc + col, sums, ldc, mem_row_major);
}

template <bool b_by_columns = false>
void multiply_tiles(int m, int n, int k, int lda, int ldc, int spare = 0) {
    const Buffer<half> a(m * k, 1.0F);
    const Buffer<half> b(k * n, 1.0F);
    const Buffer c(m * n);
    tiled_product<b_by_columns><<<dim3((n + 15) / 16, (m + 15) / 16 + spare), 32>>>(
        a.data, b.data, c.data, m, n, k, lda, ldc);
    c.fetch();
}

SCENARIO(whole_tiles) {
    // verdict: right: 64×32 by 32×48
    // expect anywhere: note uncoalesced: take fragments from there
    multiply_tiles(64, 48, 32, 32, 48);
}

SCENARIO(leading_dimension_too_long) {
    // expect anywhere: error out-of-bounds: is 64×32, so its rows are 32 long
    multiply_tiles(64, 48, 32, 64, 48);
}

SCENARIO(tiles_hang_over_the_edge) {
    // expect anywhere: error out-of-bounds: a fragment is always loaded whole
    multiply_tiles(40, 48, 32, 32, 48);
}

SCENARIO(warps_with_no_tile) {
    // expect anywhere: error out-of-bounds: has only 12 tiles
    multiply_tiles(64, 48, 32, 32, 48, 1);
}

SCENARIO(leading_dimension_of_the_store_too_short) {
    // expect anywhere: error race: is 64×48, so its rows are 48 long
    multiply_tiles(64, 48, 32, 32, 32);
}

SCENARIO(two_warps_store_one_tile) {
    run(64, [](const half* /*in*/, float* out) {
        // expect: error race: give each warp a tile of its own
        store_matrix_sync(out, filled_with(threadIdx.x), 16, mem_row_major);
    });
}

SCENARIO(addressed_by_columns_and_declared_by_rows) {
    // expect anywhere: error wrong-product: declare it col_major, not row_major
    multiply_tiles<true>(32, 48, 64, 64, 48);
}

SCENARIO(half_a_tile_is_filled) {
    // expect anywhere: error uninitialized: reads an element of tiles that nothing wrote
    const Buffer<half> in(256, 1.0F);
    const Buffer out(256, 0.0F);
    with_buffers<<<1, 32>>>(in.data, out.data, [](const half* from, float* to) {
        through_tiles(from, to, 128, [](unsigned warp) { return warp; });
    });
    out.fetch();
}

int main(int /*argc*/, char** argv) {
    return run_scenario(argv);
}

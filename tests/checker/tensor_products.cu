/// @file
/// Right and wrong products on the tensor cores.
#include <cuda_bf16.h>
#include <mma.h>

#include <cstdint>
#include <type_traits>

#include "scenario.cuh"

namespace wmma = nvcuda::wmma;

constexpr int M = 32;
constexpr int N = 48;
constexpr int K = 64;

/// Sizes and leading dimensions, which a scenario may get wrong.
struct Plan {
    int k = K;
    int lda = k;
    int b_tile_step = 16;  // From one block's tile of b to the next one's.
    wmma::layout_t store = wmma::mem_row_major;
    bool clears = true;
};

/// One warp for each tile of 16×16 cells, with fragments straight from the matrices.
template <typename Factor, typename Sum, typename LayoutOfB, typename In>
__global__ void direct(const In* a, const In* b, Sum* c, Plan plan) {
    constexpr int depth = std::is_same_v<In, float> ? 8 : 16;
    wmma::fragment<wmma::matrix_a, 16, 16, depth, Factor, wmma::row_major> part_a;
    wmma::fragment<wmma::matrix_b, 16, 16, depth, Factor, LayoutOfB> part_b;
    wmma::fragment<wmma::accumulator, 16, 16, depth, Sum> sums;
    if (plan.clears) wmma::fill_fragment(sums, Sum(0));
    for (int i = 0; i < plan.k; i += depth) {
        wmma::load_matrix_sync(part_a, a + blockIdx.y * 16 * plan.lda + i, plan.lda);
        wmma::load_matrix_sync(part_b, b + i * N + blockIdx.x * plan.b_tile_step, N);
        wmma::mma_sync(sums, part_a, part_b, sums);
    }
    wmma::store_matrix_sync(c + blockIdx.y * 16 * N + blockIdx.x * 16, sums, N, plan.store);
}

template <typename In, typename Sum, typename Factor = In, typename LayoutOfB = wmma::row_major>
void run_direct(const Plan& plan, float value = 1) {
    const Buffer<In> a(M * plan.k, In(value));
    const Buffer<In> b(plan.k * N, In(value));
    const Buffer<Sum> c(M * N);
    direct<Factor, Sum, LayoutOfB><<<dim3(N / 16, M / 16), 32>>>(a.data, b.data, c.data, plan);
    c.fetch();
}

SCENARIO(fragments_of_halves) {
    // verdict: right: 32×4096 by 4096×48, stored by rows
    run_direct<half, float>({4096}, 0.3F);
}

SCENARIO(fragments_of_bfloats) {
    // verdict: right: 32×64 by 64×48, stored by rows
    run_direct<nv_bfloat16, float>({}, 0.3F);
}

SCENARIO(fragments_of_bytes) {
    // verdict: right: 32×64 by 64×48, stored by rows
    run_direct<signed char, int>({}, -100);
}

SCENARIO(the_rounding_of_tf32_is_no_fault) {
    // verdict: right: 32×64 by 64×48, stored by rows
    run_direct<float, float, wmma::precision::tf32>({}, 1.0009F);
}

SCENARIO(an_accumulator_of_halves_that_is_enough) {
    // verdict: right: summed in half
    run_direct<half, half>({4096});
}

SCENARIO(an_accumulator_of_halves_that_stalls) {
    // expect anywhere: error precision: keep the accumulator in float
    run_direct<half, half>({32768}, 0.3F);
}

SCENARIO(an_accumulator_that_is_never_filled) {
    // expect anywhere: error uninitialized: fill_fragment
    run_direct<half, float>({K, K, 16, wmma::mem_row_major, false});
}

SCENARIO(m_for_a_leading_dimension) {
    // expect anywhere: error wrong-product: 64 long, but this fragment's leading dimension is 32
    run_direct<half, half>({K, M});
}

SCENARIO(a_fragment_in_the_other_layout) {
    // expect anywhere: error wrong-product: declare it row_major, not col_major
    run_direct<half, float, half, wmma::col_major>({});
}

SCENARIO(a_fragment_that_ignores_its_column) {
    // expect anywhere: error wrong-product: row 0, column 0 is stored in row 0, column 16
    run_direct<signed char, int>({K, K, 0});
}

SCENARIO(a_store_in_the_other_layout) {
    // expect anywhere: error wrong-product: pass mem_row_major, not mem_col_major
    run_direct<half, float>({K, K, 16, wmma::mem_col_major});
}

/// Rounds floats to halves on their way into padded tiles.
__global__ void staged(const float* a, const float* b, float* c, int leading_dimension) {
    __shared__ __align__(32) half tile_a[16][24];
    __shared__ __align__(32) half tile_b[16][24];
    wmma::fragment<wmma::matrix_a, 16, 16, 16, half, wmma::row_major> part_a;
    wmma::fragment<wmma::matrix_b, 16, 16, 16, half, wmma::row_major> part_b;
    wmma::fragment<wmma::accumulator, 16, 16, 16, float> sums;
    wmma::fill_fragment(sums, 0.0F);
    for (int step = 0; step < K; step += 16) {
        for (unsigned i = threadIdx.x; i < 16 * 24; i += 32) {
            const unsigned y = i / 24;
            const unsigned x = i % 24;
            tile_a[y][x] = x < 16 ? a[(blockIdx.y * 16 + y) * K + step + x] : 0;
            tile_b[y][x] = x < 16 ? b[(step + y) * N + blockIdx.x * 16 + x] : 0;
        }
        __syncthreads();
        wmma::load_matrix_sync(part_a, &tile_a[0][0], 24);
        wmma::load_matrix_sync(part_b, &tile_b[0][0], leading_dimension);
        wmma::mma_sync(sums, part_a, part_b, sums);
        __syncthreads();
    }
    wmma::store_matrix_sync(c + blockIdx.y * 16 * N + blockIdx.x * 16, sums, N,
                            wmma::mem_row_major);
}

void run_staged(int leading_dimension) {
    const Buffer<> a(M * K, 0.3F);
    const Buffer<> b(K * N, 0.7F);
    const Buffer<> c(M * N);
    staged<<<dim3(N / 16, M / 16), 32>>>(a.data, b.data, c.data, leading_dimension);
}

SCENARIO(floats_rounded_into_tiles) {
    // verdict: right: 32×64 by 64×48, stored by rows
    run_staged(24);
}

SCENARIO(a_leading_dimension_that_forgets_the_padding) {
    // expect anywhere: error wrong-product: the rows of tile_b are 24 long
    run_staged(16);
}

int main(int /*argc*/, char** argv) {
    return run_scenario(argv);
}

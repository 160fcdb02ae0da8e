/// @file
/// Halves, bfloat16s and bytes, in kernels whose threads do their own arithmetic.
#include <cuda_bf16.h>
#include <cuda_fp16.h>

#include <cstdint>

#include "scenario.cuh"

constexpr int M = 11;
constexpr int N = 13;
constexpr int K = 20;

/// Numbers from `low` to `low + 1`, with fractions that no short float holds.
template <typename T>
void fill_unevenly(const Buffer<T>& buffer, float low, float factor = 1) {
    std::vector<T> host(buffer.count);
    for (int i = 0; i < buffer.count; ++i)
        host[i] = T(factor * (low + static_cast<float>(i * 7919L % 1009) / 1009));
    cudaMemcpy(buffer.data, host.data(), sizeof(T) * buffer.count, cudaMemcpyHostToDevice);
}

/// Rounds the factors to a `Factor`, adds in a `Sum`, and leaves out the term `skipped`.
template <typename Factor, typename Sum, typename In, typename Out>
__global__ void mixed(const In* a, const In* b, Out* c, int k, int skipped, float alpha) {
    const int row = blockIdx.x;
    const int col = threadIdx.x;
    Sum sum(0.0F);
    for (int i = 0; i < k; ++i) {
        if (i == skipped) continue;
        sum += Sum(float(Factor(a[row * k + i]))) * Sum(float(Factor(b[i * N + col])));
    }
    c[row * N + col] = Out(alpha * float(sum));
}

/// What a scenario varies about that product.
struct Variation {
    int k = K;
    float low = 0;
    int skipped = -1;
    float alpha = 1;
    float factor = 1;
};

template <typename In, typename Sum, typename Out, typename Factor = In>
void run_mixed(const Variation& how) {
    const Buffer<In> a(M * how.k);
    const Buffer<In> b(how.k * N);
    const Buffer<Out> c(M * N);
    fill_unevenly(a, how.low, how.factor);
    fill_unevenly(b, how.low, how.factor);
    mixed<Factor, Sum><<<M, N>>>(a.data, b.data, c.data, how.k, how.skipped, how.alpha);
    c.fetch();
}

SCENARIO(halves_summed_in_a_float) {
    // verdict: right: 11×4099 by 4099×13, stored by rows
    run_mixed<half, float, half>({4099});
}

SCENARIO(halves_to_floats) {
    // verdict: right: 11×700 by 700×13, stored by rows
    run_mixed<half, float, float>({700, -0.5F});
}

SCENARIO(bfloats_summed_in_a_float) {
    // verdict: right: 11×3001 by 3001×13, scaled by 1.1
    run_mixed<nv_bfloat16, float, nv_bfloat16>({3001, 0, -1, 1.1F});
}

SCENARIO(a_short_sum_in_a_half) {
    // verdict: right: summed in half
    run_mixed<half, half, half>({300});
}

SCENARIO(a_short_sum_in_a_bfloat) {
    // verdict: right: summed in bfloat16
    run_mixed<nv_bfloat16, nv_bfloat16, float>({});
}

SCENARIO(floats_rounded_to_bfloats) {
    // verdict: right: 11×300 by 300×13, stored by rows
    run_mixed<float, float, float, nv_bfloat16>({300});
}

SCENARIO(floats_summed_in_a_half) {
    // verdict: right: summed in half
    run_mixed<float, half, float>({100});
}

SCENARIO(bytes_summed_in_an_int) {
    // verdict: right: 11×3000 by 3000×13
    run_mixed<std::int8_t, int, int>({3000, -0.5F, -1, 1, 20});
}

SCENARIO(a_half_stalls) {
    // expect anywhere: error precision: from 1024 on, a half moves in steps of 1
    run_mixed<half, half, half>({9000, 0.1F, -1, 1, 0.9F});
}

SCENARIO(a_bfloat_stalls) {
    // expect anywhere: error precision: the sum is kept in a bfloat16
    run_mixed<nv_bfloat16, nv_bfloat16, nv_bfloat16>({2000});
}

SCENARIO(a_result_overflows_a_half) {
    // expect anywhere: error precision: a half ends at 65504
    run_mixed<half, float, half>({K, 1, -1, 1, 100});
}

SCENARIO(halves_summed_in_an_int) {
    // expect anywhere: error wrong-product: summed in an int
    run_mixed<half, int, half>({});
}

SCENARIO(one_of_thousands_of_halves_left_out) {
    // expect anywhere: error wrong-product: 4095 of its 4096 terms: it lacks k = 2500
    run_mixed<half, half, half>({4096, -0.5F, 2500});
}

SCENARIO(one_of_thousands_of_bfloats_left_out) {
    // expect anywhere: error wrong-product: it lacks k = 1234
    run_mixed<nv_bfloat16, float, nv_bfloat16>({3000, 0, 1234});
}

SCENARIO(halves_with_a_wrong_stride) {
    const auto body = [](const half* a, const half* b, half* c, int row, int col) {
        float sum = 0;
        // expect: error wrong-product: the rows of a.data are 20 long, but this index steps by 11
        for (int k = 0; k < K; ++k) sum += float(a[row * M + k] * b[k * N + col]);
        c[row * N + col] = sum;
    };
    multiply<half>(M * K, K * N, M * N, M, N, body);
}

SCENARIO(halves_in_a_corner_with_a_relu) {
    int rows = 7;
    int cols = 9;
    int depth = 10;
    const auto body = [rows, cols, depth](const half* a, const half* b, half* c, int row, int col) {
        float sum = 0;
        for (int k = 0; k < depth; ++k) sum += float(a[row * 200 + k] * b[k * 200 + col]);
        if (row < rows && col < cols) c[row * 200 + col] = fmaxf(sum, 0);
    };
    // verdict: right: 7×10 by 10×9, with negative results made 0
    multiply<half>(40000, 40000, 40000, rows, cols, body);
}

SCENARIO(a_half_sum_that_is_never_set) {
    const auto body = [](const half* a, const half* b, half* c, int row, int col) {
        float sum;
        for (int k = 0; k < K; ++k) sum += float(a[row * K + k] * b[k * N + col]);  // NOLINT
        // expect: error uninitialized: a local variable that was never set
        c[row * N + col] = sum;
    };
    multiply<half>(M * K, K * N, M * N, M, N, body);
}

/// Thread `i` writes element `i * step / 2`.
template <typename T>
__global__ void write_spaced(T* out, int step) {
    out[threadIdx.x * step / 2] = T(static_cast<float>(threadIdx.x));
}

SCENARIO(neighbouring_halves_and_bytes_do_not_race) {
    const Buffer<half> halves(32);
    const Buffer<std::int8_t> bytes(32);
    write_spaced<<<1, 32>>>(halves.data, 2);
    write_spaced<<<1, 32>>>(bytes.data, 2);
    halves.fetch();
    bytes.fetch();
}

SCENARIO(two_threads_write_one_half) {
    const Buffer<half> out(16);
    // expect anywhere: error race: element 0
    write_spaced<<<1, 32>>>(out.data, 1);
}

SCENARIO(every_other_half_is_copied_back_unwritten) {
    const Buffer<half> out(8);
    write_spaced<<<1, 4>>>(out.data, 4);
    // expect anywhere: error uninitialized: they are elements 1, 3, 5 and 7
    out.fetch();
}

__global__ void copy_eight(const half* in, half* out) {
    *reinterpret_cast<uint4*>(out) = *reinterpret_cast<const uint4*>(in);
}

SCENARIO(the_host_leaves_one_half_of_eight_unset) {
    auto* host = static_cast<half*>(malloc(8 * sizeof(half)));
    for (int i = 0; i < 8; ++i) {
        if (i != 2) host[i] = 1.0F;
    }
    const Buffer<half> in(8);
    const Buffer<half> out(8);
    cudaMemcpy(in.data, host, 8 * sizeof(half), cudaMemcpyHostToDevice);
    free(host);
    // expect anywhere: error uninitialized: read element 2
    copy_eight<<<1, 1>>>(in.data, out.data);
    out.fetch();
}

__global__ void through_a_tile(half* out, unsigned idle) {
    __shared__ __align__(16) half tile[8];
    if (threadIdx.x != idle) tile[threadIdx.x] = 1.0F;
    __syncthreads();
    if (threadIdx.x == 0) *reinterpret_cast<uint4*>(out) = *reinterpret_cast<uint4*>(tile);
}

SCENARIO(one_half_of_a_tile_is_unwritten) {
    const Buffer<half> out(8);
    through_a_tile<<<1, 8>>>(out.data, 8);
    // expect anywhere: error uninitialized: an element of tile that nothing wrote
    through_a_tile<<<1, 8>>>(out.data, 3);
}

SCENARIO(halves_are_counted_as_bytes) {
    const std::vector<half> host(8, 1.0F);
    const Buffer<half> in(8);
    const Buffer<half> out(8);
    // expect: error copy: covers only 8 of the 16 bytes
    cudaMemcpy(in.data, host.data(), 8, cudaMemcpyHostToDevice);
    copy_eight<<<1, 1>>>(in.data, out.data);
}

int main(int /*argc*/, char** argv) {
    return run_scenario(argv);
}

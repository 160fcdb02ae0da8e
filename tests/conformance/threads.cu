// How threads work together: atomics, shuffles, votes, barriers, groups and pipelined copies.
#include <cooperative_groups.h>
#include <cuda_pipeline.h>

#include "scenario.hpp"

namespace cg = cooperative_groups;

constexpr unsigned all_lanes = 0xffffffff;

// Prints what each thread of one block gets for an expression of its index, `t`.
#define EACH(threads, ...)                                                       \
    do {                                                                         \
        int* out = device_zeros<int>(threads);                                   \
        each<<<1, threads>>>(out, [] __device__(int t) { return __VA_ARGS__; }); \
        print_ints(#__VA_ARGS__, out, threads);                                  \
    } while (false)

template <typename Function>
__global__ void each(int* out, Function function) {
    out[threadIdx.x] = static_cast<int>(function(static_cast<int>(threadIdx.x)));
}

__global__ void contend(int* cells, float* floats, double* doubles, unsigned long long* wide) {
    __shared__ int count;
    const int t = static_cast<int>(blockIdx.x * blockDim.x + threadIdx.x);
    if (threadIdx.x == 0) count = 0;
    __syncthreads();
    atomicAdd(&count, 2);
    atomicAdd(cells, t);
    atomicSub(cells + 1, 3);
    atomicMax(cells + 2, t % 37);
    atomicMin(cells + 3, 5 - t);
    atomicOr(cells + 4, 1 << (t % 9));
    atomicXor(cells + 5, t * 7);
    atomicInc(reinterpret_cast<unsigned*>(cells + 6), 6);
    atomicDec(reinterpret_cast<unsigned*>(cells + 7), 6);
    atomicAdd(floats, 0.5F);
    atomicAdd(doubles, 0.25);
    atomicAdd(wide, 1ULL << 33);
    __syncthreads();
    if (threadIdx.x == 0) atomicAdd(cells + 8, count);
}

__global__ void old_values(int* out) {
    out[1] = atomicAdd(out, 5);
    out[2] = atomicExch(out, 12);
    out[3] = atomicCAS(out, 11, 1);
    out[4] = atomicCAS(out, 12, 14);
    out[5] = atomicAnd(out, 7);
    out[6] = atomicMax(out, -1);
}

__global__ void reverse_after_exits(int* out) {
    __shared__ int values[40];
    if (threadIdx.x >= 40) return;
    values[threadIdx.x] = static_cast<int>(threadIdx.x);
    __syncthreads();
    out[threadIdx.x] = values[39 - threadIdx.x];
}

__global__ void warps_of_a_flat_block(int* out) {
    const int t = static_cast<int>(threadIdx.y * blockDim.x + threadIdx.x);
    out[t] = __shfl_sync(all_lanes, t, 3);
}

__global__ void reverse_in_group(int* out) {
    __shared__ int values[12];
    const cg::thread_block block = cg::this_thread_block();
    const unsigned rank = block.thread_rank();
    values[rank] = static_cast<int>(block.thread_index().y * 10 + block.thread_index().x);
    block.sync();
    const int mirrored = values[block.size() - 1 - rank];
    cg::sync(block);
    out[block.group_index().x * 12 + rank] = mirrored;
}

__global__ void pipelined(const int* in, int* out) {
    __shared__ __align__(16) int stages[2][16];
    const unsigned t = threadIdx.x;
    __pipeline_memcpy_async(&stages[0][4 * t], in + 4 * t, 16);
    __pipeline_commit();
    __pipeline_memcpy_async(&stages[1][4 * t], in + 4 * t, 16, 8);
    __pipeline_commit();
    __pipeline_wait_prior(1);
    __syncthreads();
    for (unsigned i = t; i < 16; i += 4) out[i] = stages[0][i];
    __pipeline_wait_prior(0);
    __syncthreads();
    for (unsigned i = t; i < 16; i += 4) out[16 + i] = stages[1][i];
}

template <unsigned size>
__device__ cg::thread_block_tile<size, cg::thread_block> tile() {
    return cg::tiled_partition<size>(cg::this_thread_block());
}

void atomics() {
    int* cells = device_zeros<int>(9);
    float* floats = nullptr;
    double* doubles = nullptr;
    unsigned long long* wide = nullptr;
    cudaMallocManaged(&floats, 4);
    cudaMallocManaged(&doubles, 8);
    cudaMallocManaged(&wide, 8);
    *floats = 0;
    *doubles = 0;
    *wide = 0;
    contend<<<3, 50>>>(cells, floats, doubles, wide);
    print_ints("ints", cells, 9);
    std::printf("%g %g %llu\n", *floats, *doubles, *wide);
    int* out = device_zeros<int>(7);
    old_values<<<1, 1>>>(out);
    print_ints("old values", out, 7);
}

void shuffles() {
    EACH(64, __shfl_sync(all_lanes, t, 5));
    EACH(32, __shfl_sync(all_lanes, t, t + 3));
    EACH(32, __shfl_sync(all_lanes, t, t - 1));
    EACH(32, __shfl_sync(all_lanes, t, 9, 8));
    EACH(32, __shfl_up_sync(all_lanes, t, 3));
    EACH(32, __shfl_up_sync(all_lanes, t, 3, 8));
    EACH(32, __shfl_down_sync(all_lanes, t, 5));
    EACH(32, __shfl_down_sync(all_lanes, t, 5, 16));
    EACH(32, __shfl_xor_sync(all_lanes, t, 6));
    EACH(32, __shfl_xor_sync(all_lanes, t, 8, 8));
    EACH(32, 4 * __shfl_xor_sync(all_lanes, t + 0.25, 1));
    EACH(32, __shfl_down_sync(all_lanes, (1LL << 40) * t, 1) >> 40);
    int* out = device_zeros<int>(64);
    warps_of_a_flat_block<<<1, dim3(16, 4)>>>(out);
    print_ints("16 by 4", out, 64);
}

void partial_warps() {
    EACH(40, __shfl_xor_sync(t < 32 ? all_lanes : 0xff, t, 1));
    EACH(40, __shfl_sync(all_lanes, t, 2));
    EACH(32, t < 8 ? __shfl_sync(0xff, t, 7) : -1);
    EACH(32, t % 2 == 0 ? __shfl_sync(0x55555555, t, 2) : __shfl_sync(0xaaaaaaaa, t, 5));
    EACH(12, __ballot_sync(all_lanes, t >= 0));
    EACH(12, __activemask() + 0 * t);
}

void votes() {
    EACH(64, __any_sync(all_lanes, t == 40));
    EACH(64, __all_sync(all_lanes, t < 50));
    EACH(32, __ballot_sync(all_lanes, t % 3 == 0) >> t & 15);
    EACH(32, __popc(__match_any_sync(all_lanes, t / 5)));
    EACH(32, __reduce_add_sync(all_lanes, t));
    EACH(32, __reduce_max_sync(all_lanes, t % 11));
    EACH(32, __reduce_min_sync(all_lanes, 3 - t));
}

void barriers() {
    EACH(40, __syncthreads_count(t % 3 == 0));
    EACH(40, __syncthreads_and(t < 39) != 0);
    EACH(40, __syncthreads_or(t == 39) != 0);
    int* out = device_zeros<int>(40);
    reverse_after_exits<<<1, 96>>>(out);
    print_ints("after exits", out, 40);
}

void groups() {
    int* out = device_zeros<int>(24);
    reverse_in_group<<<2, dim3(4, 3)>>>(out);
    print_ints("block", out, 24);
    EACH(64, tile<32>().shfl_down(t, 4));
    EACH(32, tile<8>().thread_rank() + 0 * t);
    EACH(32, tile<8>().meta_group_rank() * tile<8>().size() + 0 * t);
    EACH(32, tile<8>().shfl(t, 2));
    EACH(32, tile<16>().shfl_xor(t, 1));
    EACH(32, tile<16>().shfl_up(t, 2));
    EACH(32, tile<8>().ballot(t % 3 == 0));
    EACH(32, tile<4>().any(t == 9));
}

void pipeline() {
    const int host[16] = {1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16};
    int* in = device_zeros<int>(16);
    int* out = device_zeros<int>(32);
    cudaMemcpy(in, host, sizeof host, cudaMemcpyHostToDevice);
    pipelined<<<1, 4>>>(in, out);
    print_ints("stages", out, 32);
}

int main(int argc, char** argv) {
    return run_scenario(
        argc, argv,
        {SCENARIO(atomics), SCENARIO(shuffles), SCENARIO(partial_warps), SCENARIO(votes),
         SCENARIO(barriers), SCENARIO(groups), SCENARIO(pipeline)});
}

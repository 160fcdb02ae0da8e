/// @file
/// mbarriers and named barriers, in PTX and through `cuda::barrier` and `cuda::pipeline`.
#include <cooperative_groups.h>

#include <cstdint>
#include <cuda/barrier>
#include <cuda/pipeline>
#include <utility>

#include "scenario.hpp"

#pragma nv_diag_suppress static_var_with_dynamic_init

using BlockBarrier = cuda::barrier<cuda::thread_scope_block>;

/// Runs a kernel in one block, and prints the first so many of its results.
void show(const char* label, void (*kernel)(int*), int threads, int results) {
    int* out = device_zeros<int>(128);
    kernel<<<1, threads>>>(out);
    print_ints(label, out, results);
    cudaFree(out);
}

__device__ unsigned shared_address(const void* pointer) {
    return static_cast<unsigned>(__cvta_generic_to_shared(pointer));
}

/// An instruction on the barrier at `at`, with one number, `%2`, and perhaps a state, `%0`.
#define ON_BARRIER(text, number) \
    asm volatile("mbarrier." text ";" : "+l"(state) : "r"(at), "r"(number) : "memory")

__device__ int has_ended(unsigned at, int parity) {
    int ended = 0;
    asm volatile(
        "{ .reg .pred p; mbarrier.test_wait.parity.shared.b64 p, [%1], %2; selp.u32 %0, 1, 0, p; }"
        : "=r"(ended)
        : "r"(at), "r"(parity)
        : "memory");
    return ended;
}

__device__ int has_ended_since(unsigned at, uint64_t state) {
    int ended = 0;
    asm volatile(
        "{ .reg .pred p; mbarrier.try_wait.shared.b64 p, [%1], %2, 20; selp.u32 %0, 1, 0, p; }"
        : "=r"(ended)
        : "r"(at), "l"(state)
        : "memory");
    return ended;
}

__device__ void wait_with_labels(unsigned at, int parity) {
    asm volatile(
        "{\n.reg .pred p;\n"
        "AGAIN:\n"
        "mbarrier.try_wait.parity.acquire.cta.shared::cta.b64 p, [%0], %1;\n"
        "@p bra.uni OVER;\n"
        "bra.uni AGAIN;\n"
        "OVER:\n}"
        :
        : "r"(at), "r"(parity)
        : "memory");
}

// Each kernel of one thread notes, after each step, whether the barrier's phase is odd.
#define STEP(text, number)    \
    ON_BARRIER(text, number); \
    *out++ = has_ended(at, 0)

__global__ void count_arrivals(int* out) {
    __shared__ uint64_t barrier;
    const unsigned at = shared_address(&barrier);
    uint64_t state = 0;
    STEP("init.shared.b64 [%1], %2", 3);
    *out++ = has_ended(at, 1);
    for (int i = 0; i < 4; ++i) {
        STEP("arrive.shared.b64 %0, [%1]", 0);
        *out++ = has_ended_since(at, state);
    }
    STEP("arrive.release.cta.shared::cta.b64 %0, [%1], %2", 2);
    STEP("arrive.noComplete.shared.b64 %0, [%1], %2", 2);
    asm("mbarrier.pending_count.b64 %0, %1;" : "=r"(*out++) : "l"(state));
    STEP("arrive.release.cluster.shared::cluster.b64 _, [%1]", 0);
    ON_BARRIER("inval.shared.b64 [%1]", 0);
    STEP("init.shared.b64 [%1], %2", 1);
    STEP("arrive.shared.b64 _, [%1]", 0);
}

__global__ void drop_out(int* out) {
    __shared__ uint64_t barrier;
    const unsigned at = shared_address(&barrier);
    uint64_t state = 0;
    STEP("init.shared.b64 [%1], %2", 5);
    STEP("arrive_drop.shared.b64 %0, [%1], %2", 2);
    STEP("arrive.shared.b64 %0, [%1], %2", 2);
    STEP("arrive_drop.shared.b64 %0, [%1]", 0);
    for (int i = 0; i < 4; ++i) {
        STEP("arrive.shared.b64 %0, [%1]", 0);
    }
}

__global__ void count_bytes(int* out) {
    __shared__ uint64_t barrier;
    const unsigned at = shared_address(&barrier);
    uint64_t state = 0;
    STEP("init.shared.b64 [%1], %2", 1);
    STEP("arrive.expect_tx.shared.b64 %0, [%1], %2", 48);
    STEP("complete_tx.relaxed.cta.shared.b64 [%1], %2", 32);
    STEP("expect_tx.relaxed.cta.shared.b64 [%1], %2", 16);
    STEP("complete_tx.shared.b64 [%1], %2", 16);
    STEP("complete_tx.shared.b64 [%1], %2", 16);
    // The bytes may come before they are announced.
    STEP("complete_tx.shared.b64 [%1], %2", 64);
    STEP("arrive.expect_tx.shared.b64 %0, [%1], %2", 64);
    STEP("expect_tx.shared.b64 [%1], %2", 16);
    STEP("complete_tx.shared.b64 [%1], %2", 16);
    STEP("arrive.expect_tx.shared.b64 %0, [%1], %2", 0);
    STEP("arrive.expect_tx.shared.b64 %0, [%1], %2", 16);
    STEP("complete_tx.shared.b64 [%1], %2", 32);
}

void phases() {
    show("arrivals", count_arrivals, 1, 16);
    show("dropping", drop_out, 1, 8);
    show("bytes", count_bytes, 1, 13);
}

/// The second warp passes seven rows to the first, through two stages.
__global__ void ring(int* out) {
    __shared__ uint64_t barriers[2][2];
    __shared__ int stages[2][32];
    const auto full = [&](int step) { return shared_address(&barriers[0][step % 2]); };
    const auto empty = [&](int step) { return shared_address(&barriers[1][step % 2]); };
    const unsigned lane = threadIdx.x % 32;
    uint64_t state = 0;
    if (threadIdx.x < 4) {
        const unsigned at = shared_address(&barriers[lane / 2][lane % 2]);
        ON_BARRIER("init.shared.b64 [%1], %2", 32);
    }
    __syncthreads();
    for (int step = 0; step < 7; ++step) {
        const bool fills = threadIdx.x >= 32;
        wait_with_labels(fills ? empty(step) : full(step), (step / 2 + fills) % 2);
        if (fills) stages[step % 2][lane] = step * lane;
        if (!fills) out[lane] = 2 * out[lane] + stages[step % 2][31 - lane];
        const unsigned at = fills ? full(step) : empty(step);
        ON_BARRIER("arrive.shared.b64 _, [%1]", 0);
    }
}

__global__ void copies_arrive(int* out) {
    __shared__ uint64_t barrier;
    __shared__ int tile[64];
    const unsigned at = shared_address(&barrier);
    const unsigned to = shared_address(&tile[threadIdx.x]);
    uint64_t state = 0;
    out[64 + threadIdx.x] = 3 * threadIdx.x;
    if (threadIdx.x == 0) ON_BARRIER("init.shared.b64 [%1], %2", 64);
    __syncthreads();
    asm volatile("cp.async.ca.shared.global [%0], [%1], 4;" ::"r"(to), "l"(&out[64 + threadIdx.x]));
    if (threadIdx.x < 32) {
        asm volatile("cp.async.mbarrier.arrive.noinc.shared.b64 [%0];" ::"r"(at) : "memory");
    } else {
        asm volatile("cp.async.mbarrier.arrive.shared.b64 [%0];" ::"r"(at) : "memory");
        ON_BARRIER("arrive.shared.b64 _, [%1]", 0);
    }
    wait_with_labels(at, 0);
    out[threadIdx.x] = tile[63 - threadIdx.x];
}

/// Warp 2 hands rows to warps 0 and 1. Warp 3 ends early, and the last barrier does without it.
__global__ void named(int* out) {
    __shared__ int row[32];
    const unsigned warp = threadIdx.x / 32;
    const unsigned lane = threadIdx.x % 32;
    if (warp == 3) return;
    for (int step = 0; step < 3; ++step) {
        if (warp == 2) {
            if (step > 0) asm volatile("barrier.sync 2, 96;" ::: "memory");
            row[lane] = 100 * step + lane;
            asm volatile("bar.arrive 1, 96;" ::: "memory");
        } else {
            asm volatile("bar.sync %0, %1;" ::"r"(1), "r"(96) : "memory");
            out[threadIdx.x] += row[(lane + warp + step) % 32];
            if (step < 2) asm volatile("barrier.cta.arrive.aligned 2, 96;" ::: "memory");
        }
    }
    asm volatile("bar.sync 3;" ::: "memory");
    if (threadIdx.x == 64) out[64] = out[0] + out[63];
}

/// A warp counts as 32 threads, however few it has left.
__global__ void thin_warps(int* out) {
    __shared__ int word;
    if (threadIdx.x % 32 >= 3) return;
    if (threadIdx.x == 34) word = 7;
    asm volatile("barrier.sync 5, 64;" ::: "memory");
    if (threadIdx.x < 3) out[threadIdx.x] = word;
}

__global__ void elect(int* out) {
    const unsigned mask = threadIdx.x < 5 ? 0x1F : 0xFFFFFFE0;
    int leader = 0;
    int elected = 0;
    asm volatile("{ .reg .pred p; elect.sync %0|p, %2; selp.u32 %1, 100, 0, p; }"
                 : "=r"(leader), "=r"(elected)
                 : "r"(mask));
    out[threadIdx.x] = leader + elected;
}

void handovers() {
    show("ring", ring, 64, 32);
    show("copies", copies_arrive, 64, 64);
    show("named", named, 128, 65);
    show("thin warps", thin_warps, 64, 3);
    show("elect", elect, 32, 8);
}

/// Each round, the upper half of the threads adds its numbers to the lower, and drops out.
__global__ void halve(int* out) {
    __shared__ BlockBarrier barrier;
    __shared__ int sums[64];
    if (threadIdx.x == 0) init(&barrier, blockDim.x);
    sums[threadIdx.x] = threadIdx.x * threadIdx.x;
    __syncthreads();
    for (unsigned half = 32; half > 0; half /= 2) {
        if (threadIdx.x >= half) return barrier.arrive_and_drop();
        sums[threadIdx.x] += sums[threadIdx.x + half];
        BlockBarrier::arrival_token token = barrier.arrive();
        out[threadIdx.x] = sums[threadIdx.x];
        // NOLINTNEXTLINE(performance-move-const-arg): wait takes an rvalue.
        barrier.wait(std::move(token));
    }
}

__global__ void copy_async(int* out) {
    __shared__ BlockBarrier barrier;
    __shared__ alignas(16) int tile[40];
    const auto block = cooperative_groups::this_thread_block();
    int* source = out + 64;
    source[threadIdx.x] = 0x01010101 * threadIdx.x % 1000;
    if (threadIdx.x == 0) init(&barrier, block.size());
    asm volatile("fence.proxy.async;" ::: "memory");
    block.sync();
    cuda::memcpy_async(block, tile, source + 4, cuda::aligned_size_t<16>(64), barrier);
    cuda::memcpy_async(block, tile + 16, source + 1, 5 * sizeof(int), barrier);
    if (threadIdx.x < 19)
        cuda::memcpy_async(&tile[21 + threadIdx.x], &source[63 - threadIdx.x], sizeof(int),
                           barrier);
    barrier.arrive_and_wait();
    if (threadIdx.x < 40) out[threadIdx.x] = tile[39 - threadIdx.x];
}

__global__ void copy_in_bulk(int* out) {
    namespace experimental = cuda::device::experimental;
    __shared__ BlockBarrier barrier;
    __shared__ alignas(16) int tile[32];
    out[64 + threadIdx.x] = 5 * threadIdx.x;
    if (threadIdx.x == 0) init(&barrier, blockDim.x);
    asm volatile("fence.proxy.async;" ::: "memory");
    __syncthreads();
    if (threadIdx.x == 0) {
        experimental::cp_async_bulk_global_to_shared(tile, out + 80, 64, barrier);
        cuda::device::barrier_expect_tx(barrier, 64);
        cuda::device::memcpy_async_tx(tile + 16, out + 64, cuda::aligned_size_t<16>(64), barrier);
        barrier.wait(cuda::device::barrier_arrive_tx(barrier, 1, 64));
    } else {
        static_cast<void>(barrier.arrive());
        barrier.wait_parity(false);
    }
    tile[threadIdx.x] += has_ended(shared_address(cuda::device::barrier_native_handle(barrier)), 0);
    experimental::fence_proxy_async_shared_cta();
    __syncthreads();
    if (threadIdx.x > 0) return;
    experimental::cp_async_bulk_shared_to_global(out, tile, sizeof tile);
    experimental::cp_async_bulk_commit_group();
    experimental::cp_async_bulk_wait_group_read<0>();
}

void library() {
    show("halves", halve, 64, 32);
    show("memcpy_async", copy_async, 64, 40);
    show("bulk", copy_in_bulk, 32, 32);
}

/// Adds up five rows, which pass through two stages. A block's pipeline needs no other barrier.
template <bool OfBlock>
__global__ void through_stages(int* out) {
    __shared__ cuda::pipeline_shared_state<cuda::thread_scope_block, 2> state;
    __shared__ int stages[2][64];
    const auto block = cooperative_groups::this_thread_block();
    out[64 + threadIdx.x] = threadIdx.x * threadIdx.x;
    block.sync();
    auto pipeline = [&] {
        if constexpr (OfBlock)
            return cuda::make_pipeline(block, &state);
        else
            return cuda::make_pipeline();
    }();
    for (int step = -1; step < 5; ++step) {
        if (step + 1 < 5) {
            pipeline.producer_acquire();
            cuda::memcpy_async(&stages[(step + 1) % 2][threadIdx.x],
                               &out[64 + (threadIdx.x + step + 1) % 64], sizeof(int), pipeline);
            pipeline.producer_commit();
        }
        if (step < 0) continue;
        pipeline.consumer_wait();
        out[threadIdx.x] += stages[step % 2][OfBlock ? 63 - threadIdx.x : threadIdx.x];
        pipeline.consumer_release();
    }
}

void pipelines() {
    show("thread", through_stages<false>, 64, 64);
    show("block", through_stages<true>, 64, 64);
}

int main(int argc, char** argv) {
    return run_scenario(
        argc, argv,
        {SCENARIO(phases), SCENARIO(handovers), SCENARIO(library), SCENARIO(pipelines)});
}

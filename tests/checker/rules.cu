/// @file
/// Rules of memory and order: each broken, and each kept in a way that looks as if it were not.
#include "scenario.cuh"

#include <cassert>
#include <chrono>
#include <cstdlib>

template <typename Body>
__global__ void each_thread(float* data, Body body) {
    body(data, static_cast<int>(blockIdx.x * blockDim.x + threadIdx.x));
}

template <typename Body>
void run(int blocks, int threads, Body body) {
    const Buffer buffer(64, 1.0F);
    each_thread<<<blocks, threads>>>(buffer.data, body);
    cudaGetErrorName(cudaDeviceSynchronize());
}

__device__ unsigned blocks_done;
__device__ int lock;
__constant__ float table[8];
float host_table[64];

SCENARIO(guard_missing) {
    // expect: error out-of-bounds: 32 of 96 threads do this: all those with threadIdx.x >= 64
    run(1, 96, [](float* data, int i) { data[i] = 0; });
}

SCENARIO(before_the_start) {
    // expect: error out-of-bounds: read element -1
    run(1, 1, [](float* data, int i) { data[0] = data[i - 1]; });
}

SCENARIO(far_past_the_end) {
    // expect: error out-of-bounds: past the end
    run(1, 4, [](float* data, int i) { data[i * 100'000'000] = 0; });
}

SCENARIO(past_a_row_of_a_tile) {
    run(1, 9, [](float* /*data*/, int i) {
        __shared__ float tile[8][8];
        // expect: error out-of-bounds: an index is outside tile
        tile[0][i] = 1;
    });
}

SCENARIO(past_a_constant_table) {
    // expect: error out-of-bounds: only 0 to 7 exist
    run(1, 9, [](float* data, int i) { data[i] = table[i]; });
}

SCENARIO(host_array_at_file_scope) {
    const auto body = [](float* data, int i) {
        // expect: error wrong-space: host_table, which is host memory
        data[i] = 0;
    };
    each_thread<<<1, 1>>>(host_table, body);
    cudaGetErrorName(cudaDeviceSynchronize());
}

SCENARIO(device_pointer_on_the_host) {
    const Buffer buffer(4, 1.0F);
    // expect: error wrong-space: device memory
    buffer.data[1] = 2;
}

SCENARIO(bytes_side_by_side) {
    run(1, 64, [](float* data, int i) { reinterpret_cast<char*>(data)[i] = static_cast<char>(i); });
}

SCENARIO(wide_write_meets_narrow_read) {
    run(1, 2, [](float* data, int i) {
        if (i == 0) *reinterpret_cast<float4*>(data) = make_float4(2, 3, 4, 5);
        // expect: error race: element 3
        if (i == 1) data[9] = data[3];
    });
}

SCENARIO(barrier_does_not_order_blocks) {
    run(2, 1, [](float* data, int i) {
        data[i] = 2;
        __syncthreads();
        // expect: error race: block (0,0,0)
        if (i == 1) data[9] = data[0];
    });
}

SCENARIO(syncwarp_orders_only_its_warp) {
    run(1, 64, [](float* data, int i) {
        __shared__ float tile[64];
        tile[i] = data[i];
        __syncwarp();
        data[i] = tile[i ^ 1];
        // expect: error race: between the writes
        if (i == 32) data[i] += tile[0];
    });
}

SCENARIO(syncwarp_with_half_a_mask) {
    run(1, 32, [](float* data, int i) {
        __shared__ float tile[32];
        tile[i] = data[i];
        __syncwarp(i < 16 ? 0xffffU : 0xffff0000U);
        data[i] = tile[i ^ 15];
    });
}

SCENARIO(equal_values_from_many_threads) {
    // expect: warning race: the values are equal
    run(1, 8, [](float* data, int /*i*/) { data[0] = 5; });
}

SCENARIO(last_block_adds_up) {
    run(4, 1, [](float* data, int i) {
        data[i] = static_cast<float>(i);
        __threadfence();
        if (atomicInc(&blocks_done, 4) == 3) data[9] = data[0] + data[1] + data[2];
    });
}

SCENARIO(sum_under_a_lock) {
    run(2, 8, [](float* data, int /*i*/) {
        while (atomicCAS(&lock, 0, 1) != 0) {
        }
        data[0] += 1;
        __threadfence();
        atomicExch(&lock, 0);
    });
}

SCENARIO(atomic_beside_plain_store) {
    run(1, 2, [](float* data, int i) {
        if (i == 0) data[0] = 0;
        // expect: error race: updated element 0
        atomicAdd(data, 1);
    });
}

SCENARIO(two_barriers_in_two_branches) {
    run(1, 64, [](float* data, int i) {
        if (i < 32) {
            // expect: error barrier: 32 of the block's 64 threads
            __syncthreads();
        } else {
            data[i] = 0;
            __syncthreads();
        }
    });
}

SCENARIO(garbage_that_is_never_stored) {
    run(1, 8, [](float* data, int i) {
        __shared__ float tile[8];
        if (i < 6) tile[i] = data[i];
        const float value = tile[i];
        if (i < 6) data[i] = value + 1;
    });
}

SCENARIO(garbage_times_zero) {
    run(1, 1, [](float* data, int i) {
        __shared__ float tile[8];
        // expect: error uninitialized: depends on the garbage
        data[0] = tile[i] * (data[1] - 1);
    });
}

SCENARIO(assertion_in_a_kernel) {
    // expect: error crash: i < 3
    run(1, 4, [](float* /*data*/, int i) { assert(i < 3); });
}

SCENARIO(result_never_copied_back) {
    auto* result = static_cast<float*>(std::malloc(16));
    // expect: error uninitialized: the host reads from result
    host_table[0] = result[2];
    std::free(result);
}

SCENARIO(copy_into_a_small_local) {
    const Buffer buffer(8, 1.0F);
    float small[4];
    // expect: error copy: room for 16
    cudaMemcpy(small, buffer.data, 32, cudaMemcpyDeviceToHost);
}

SCENARIO(kernel_uses_freed_buffer) {
    float* gone = nullptr;
    cudaMalloc(&gone, 16);
    cudaFree(gone);
    // expect: error lifetime: gone is used after it was freed
    run(1, 1, [gone](float* data, int /*i*/) { data[0] = gone[0]; });
}

SCENARIO(streams_with_no_order) {
    const Buffer buffer(4, 1.0F);
    cudaStream_t streams[2];
    for (cudaStream_t& stream : streams) {
        cudaStreamCreate(&stream);
        // expect: error race: two streams
        each_thread<<<1, 4, 0, stream>>>(buffer.data, [](float* data, int i) { data[i] += 1; });
    }
}

SCENARIO(streams_joined_by_an_event) {
    const Buffer buffer(4, 1.0F);
    cudaEvent_t done = nullptr;
    cudaEventCreate(&done);
    cudaStream_t streams[2];
    for (cudaStream_t& stream : streams) {
        cudaStreamCreate(&stream);
        cudaStreamWaitEvent(stream, done);
        each_thread<<<1, 4, 0, stream>>>(buffer.data, [](float* data, int i) { data[i] += 1; });
        cudaEventRecord(done, stream);
    }
}

SCENARIO(managed_result_read_early) {
    float* managed = nullptr;
    cudaMallocManaged(&managed, 16);
    each_thread<<<1, 2>>>(managed, [](float* data, int i) { data[i] = 1; });
    managed[3] = 0;
    // expect: error missing-sync: element 1
    host_table[0] = managed[1];
    cudaFree(managed);
}

SCENARIO(clock_read_with_no_wait) {
    const Buffer buffer(4, 1.0F);
    const auto start = std::chrono::steady_clock::now();
    each_thread<<<1, 4>>>(buffer.data, [](float* data, int i) { data[i] = 2; });
    // expect: warning missing-sync: times the queueing
    assert(std::chrono::steady_clock::now() >= start);
}

SCENARIO(failure_that_is_handled) {
    if (cudaSetDevice(1) != cudaSuccess) cudaSetDevice(0);
    const Buffer buffer(4, 1.0F);
}

SCENARIO(status_overwritten) {
    const Buffer buffer(4, 1.0F);
    // expect: error unchecked-error: cudaErrorInvalidMemcpyDirection
    cudaError_t status = cudaMemcpy(host_table, buffer.data, 16, static_cast<cudaMemcpyKind>(7));
    status = cudaDeviceSynchronize();
    assert(status == cudaSuccess);
}

SCENARIO(repeated_launch_sees_new_data) {
    const Buffer buffer(64, 1.0F);
    const auto body = [](float* data, int /*i*/) {
        float sum = 0;
        for (int turn = 0; turn < 2'100'000; ++turn) sum += data[1];
        data[0] = sum;
    };
    for (const float value : {1.0F, 1.0F, 1.0F, 1.0F, 2.0F, 2.0F}) {
        const float start[2] = {0, value};
        cudaMemcpy(buffer.data, start, sizeof start, cudaMemcpyHostToDevice);
        each_thread<<<1, 1>>>(buffer.data, body);
        assert(buffer.fetch()[0] == 2'100'000 * value);
    }
}

SCENARIO(copy_back_counts_elements) {
    const Buffer buffer(64, 1.0F);
    each_thread<<<1, 64>>>(buffer.data, [](float* data, int i) { data[i] = 2; });
    std::vector<float> host(64);
    // expect: error copy: covers only 64 of the 256 bytes
    cudaMemcpy(host.data(), buffer.data, 64, cudaMemcpyDeviceToHost);
}

SCENARIO(copy_in_counts_elements) {
    const Buffer buffer(64);
    const std::vector<float> host(64, 1.0F);
    // expect: error copy: reads the rest
    cudaMemcpy(buffer.data, host.data(), 64, cudaMemcpyHostToDevice);
    each_thread<<<1, 64>>>(buffer.data, [](float* data, int i) { data[i] *= 2; });
}

SCENARIO(copy_to_symbol_counts_elements) {
    const float host[8] = {1, 2, 3, 4, 5, 6, 7, 8};
    // expect: error copy: covers only 8 of the 32 bytes
    cudaMemcpyToSymbol(table, host, 8);
    run(1, 8, [](float* data, int i) { data[i] = table[i]; });
}

SCENARIO(a_quarter_is_all_that_is_used) {
    const Buffer buffer(64);
    std::vector<float> host(64, 1.0F);
    cudaMemcpy(buffer.data, host.data(), 64, cudaMemcpyHostToDevice);
    cudaMemcpyToSymbol(table, host.data(), 8);
    each_thread<<<1, 16>>>(buffer.data, [](float* data, int i) { data[i] *= table[i % 2]; });
    cudaMemcpy(host.data(), buffer.data, 64, cudaMemcpyDeviceToHost);
}

SCENARIO(copy_back_in_quarters) {
    const Buffer buffer(64, 1.0F);
    each_thread<<<1, 64>>>(buffer.data, [](float* data, int i) { data[i] = 2; });
    std::vector<float> host(64);
    for (int i = 0; i < 64; i += 16)
        cudaMemcpy(&host[i], buffer.data + i, 64, cudaMemcpyDeviceToHost);
}

int main(int /*argc*/, char** argv) {
    return run_scenario(argv);
}

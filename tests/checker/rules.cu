/// @file
/// Rules of memory and order: each broken, and each kept in a way that looks as if it were not.
#include "scenario.cuh"

#include <malloc.h>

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

SCENARIO(host_buffer_with_a_comment) {
    const Buffer buffer(64);
    auto* on_host = static_cast<float*>(std::calloc(4, 4));  // Its length = 4.
    // expect: error copy: reads past the end of on_host
    cudaGetErrorName(cudaMemcpy(buffer.data, on_host, 256, cudaMemcpyHostToDevice));
    std::free(on_host);
}

SCENARIO(device_pointer_on_the_host) {
    const Buffer buffer(4, 1.0F);
    // expect: error wrong-space: device memory
    buffer.data[1] = 2;
}

SCENARIO(pinned_for_a_while_and_then_used_whole) {
    const Buffer buffer(64, 1.0F);
    float on_stack[64];
    float* on_heap = static_cast<float*>(aligned_alloc(4096, 4096));
    for (float* host : {on_stack, on_heap}) {
        cudaHostRegister(host, 16 * sizeof(float), cudaHostRegisterDefault);
        cudaHostUnregister(host);
        cudaMemcpy(host, buffer.data, sizeof on_stack, cudaMemcpyDeviceToHost);
        assert(host[63] == 1);
    }
    free(on_heap);
}

SCENARIO(pinned_memory_goes_back_to_the_c_library) {
    constexpr size_t bytes = 64 << 20;
    for (const bool unpins : {true, false}) {
        void* host = aligned_alloc(4096, bytes);
        cudaHostRegister(host, bytes, cudaHostRegisterDefault);
        if (unpins) cudaHostUnregister(host);
        const size_t held = mallinfo2().hblkhd;
        free(host);
        assert(mallinfo2().hblkhd + bytes <= held);
    }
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
            // expect: warning barrier: 32 of the block's 64 threads
            __syncthreads();
        } else {
            data[i] = 0;
            __syncthreads();
        }
    });
}

SCENARIO(two_barriers_part_a_warp) {
    run(1, 64, [](float* data, int i) {
        if (i < 16) {
            // expect: error barrier: 16 of the block's 64 threads
            __syncthreads();
        } else {
            data[i] = 0;
            __syncthreads();
        }
    });
}

SCENARIO(one_warp_has_a_barrier_more) {
    run(1, 64, [](float* /*data*/, int i) {
        // expect: error barrier: 32 of the block's 64 threads
        if (i < 32) __syncthreads();
        __syncthreads();
    });
}

__global__ void mirror_with_early_return(float* data, int count) {
    __shared__ float tile[64];
    const int i = threadIdx.x;
    if (i >= count) return;
    tile[i] = data[i];
    __syncthreads();
    data[i] = tile[count - 1 - i];
}

__global__ void mirror_inside_a_guard(float* data, int count) {
    __shared__ float tile[64];
    const int i = threadIdx.x;
    if (i < count) {
        tile[i] = data[i];
        __syncthreads();
        data[i] = tile[count - 1 - i];
    }
}

__global__ void sum_that_sheds_threads(float* data) {
    __shared__ float tile[64];
    const int i = threadIdx.x;
    tile[i] = data[i];
    for (int step = 32; step > 0; step /= 2) {
        if (i >= 2 * step) return;
        __syncthreads();
        if (i < step) tile[i] = tile[i] + tile[i + step];
    }
    if (i == 0) data[0] = tile[0];
}

SCENARIO(barrier_waits_for_no_thread_that_has_ended) {
    const Buffer buffer(64, 1.0F);
    mirror_with_early_return<<<1, 64>>>(buffer.data, 40);
    mirror_inside_a_guard<<<1, 64>>>(buffer.data, 40);
    sum_that_sheds_threads<<<1, 64>>>(buffer.data);
    assert(buffer.fetch()[0] == 64);
}

SCENARIO(ended_threads_leave_a_tile_unfilled) {
    run(1, 8, [](float* data, int i) {
        __shared__ float tile[8];
        if (i >= 6) return;
        tile[i] = data[i];
        __syncthreads();
        // expect: error uninitialized: depends on the garbage
        data[i] = tile[7 - i];
    });
}

SCENARIO(ended_threads_leave_a_tile_stale) {
    run(1, 8, [](float* data, int i) {
        __shared__ float tile[8];
        for (int start = 0; start < 12; start += 8) {
            if (start + i >= 12) return;
            tile[i] = data[start + i];
            // expect: error barrier: leave old values in tile
            __syncthreads();
            data[32 + i] += tile[7 - i];
            __syncthreads();
        }
    });
}

SCENARIO(shuffle_from_a_lane_that_has_ended) {
    run(1, 32, [](float* data, int i) {
        if (i >= 20) return;
        float sum = data[i];
        // expect: warning barrier: reads lane 20
        for (int by = 16; by > 0; by /= 2) sum += __shfl_down_sync(~0U, sum, by);
        if (i == 0) data[32] = sum;
    });
}

SCENARIO(absent_lanes_whose_values_are_dropped) {
    run(1, 32, [](float* data, int i) {
        if (i >= 8) return;
        float sum = data[i];
        for (int by = 4; by > 0; by /= 2) sum += __shfl_down_sync(0xff, sum, by);
        if (i == 0) data[32] = sum;
    });
}

SCENARIO(vote_orders_no_memory) {
    run(1, 32, [](float* data, int i) {
        __shared__ float tile[32];
        tile[i] = data[i];
        __ballot_sync(~0U, 1);
        // expect: error race: between the writes
        data[i] = tile[31 - i];
    });
}

SCENARIO(swap_loop_beside_plain_store) {
    run(1, 8, [](float* /*data*/, int i) {
        __shared__ int count;
        if (i == 0) count = 0;
        // expect: error race: count
        for (int seen = count; atomicCAS(&count, seen, seen + 1) != seen;) seen = count;
    });
}

SCENARIO(lock_with_no_fence) {
    run(2, 1, [](float* data, int /*i*/) {
        while (atomicCAS(&lock, 0, 1) != 0) {
        }
        // expect: error race: block (0,0,0)
        data[0] += 1;
        atomicExch(&lock, 0);
    });
}

SCENARIO(atomic_on_a_local) {
    run(1, 4, [](float* data, int i) {
        float sum = 0;
        // expect: error crash: local variable
        atomicAdd(&sum, 1);
        data[i] = sum;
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
    // expect: error uninitialized: the host reads an element of result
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

__global__ void set_to_one(float* data) {
    data[threadIdx.x] = 1;
}

cudaStream_t new_stream(unsigned flags = cudaStreamDefault) {
    cudaStream_t stream = nullptr;
    cudaStreamCreateWithFlags(&stream, flags);
    return stream;
}

cudaEvent_t event_in(cudaStream_t stream) {
    cudaEvent_t event = nullptr;
    cudaEventCreate(&event);
    cudaEventRecord(event, stream);
    return event;
}

SCENARIO(one_query_is_no_wait) {
    float* managed = nullptr;
    cudaMallocManaged(&managed, 16);
    set_to_one<<<1, 4>>>(managed);
    while (cudaStreamQuery(nullptr) != cudaSuccess) {
    }
    host_table[0] = managed[0];
    set_to_one<<<1, 4>>>(managed);
    cudaStreamQuery(nullptr);
    // expect: error missing-sync: element 1
    host_table[0] = managed[1];
    cudaFree(managed);
}

SCENARIO(freed_while_another_stream_uses_it) {
    const cudaStream_t owner = new_stream();
    float* scratch = nullptr;
    cudaMallocAsync(&scratch, 16, owner);
    // expect: warning missing-sync: cudaMallocAsync
    set_to_one<<<1, 4, 0, new_stream()>>>(scratch);
    // expect: error missing-sync: two streams use scratch
    cudaFreeAsync(scratch, owner);
}

SCENARIO(lent_to_another_stream_with_events) {
    const cudaStream_t owner = new_stream();
    const cudaStream_t user = new_stream();
    float* scratch = nullptr;
    cudaMallocAsync(&scratch, 16, owner);
    cudaStreamWaitEvent(user, event_in(owner));
    set_to_one<<<1, 4, 0, user>>>(scratch);
    cudaStreamWaitEvent(owner, event_in(user));
    cudaFreeAsync(scratch, owner);
}

SCENARIO(time_taken_from_an_event_still_queued) {
    const Buffer buffer(4, 1.0F);
    const cudaEvent_t start = event_in(nullptr);
    const cudaEvent_t middle = event_in(nullptr);
    buffer.fetch();
    float milliseconds = 0;
    cudaEventElapsedTime(&milliseconds, start, middle);
    // expect: warning missing-sync: second event
    cudaEventElapsedTime(&milliseconds, start, event_in(nullptr));
}

SCENARIO(handles_outlive_a_reset) {
    const cudaStream_t stream = new_stream();
    const cudaEvent_t event = event_in(stream);
    cudaDeviceReset();
    // expect: error lifetime: this event is used after it was destroyed
    cudaGetErrorName(cudaEventRecord(event));
    // expect: error lifetime: cudaDeviceReset destroyed it
    cudaGetErrorName(cudaStreamSynchronize(stream));
    assert(cudaEventSynchronize(event_in(new_stream())) == cudaSuccess);
}

SCENARIO(stream_that_does_not_wait_for_a_copy) {
    const Buffer buffer(4, 1.0F);
    set_to_one<<<1, 4, 0, new_stream()>>>(buffer.data);
    const Buffer late(4, 1.0F);
    // expect: warning missing-sync: the cudaMemcpy at
    set_to_one<<<1, 4, 0, new_stream(cudaStreamNonBlocking)>>>(late.data);
}

SCENARIO(long_chain_of_streams_with_one_link_missing) {
    const Buffer buffer(4, 1.0F);
    std::vector<cudaStream_t> streams(20'000);
    for (cudaStream_t& stream : streams) stream = new_stream();
    cudaEvent_t last = event_in(nullptr);
    for (const cudaStream_t stream : streams) {
        cudaStreamWaitEvent(stream, last);
        cudaMemsetAsync(buffer.data, 0, 16, stream);
        last = event_in(stream);
    }
    cudaEventSynchronize(event_in(streams[12'345]));
    // expect: error missing-sync: two streams
    cudaMemsetAsync(buffer.data, 0, 16, streams[19'998]);
}

SCENARIO(host_memory_released_the_wrong_way) {
    auto* cells = new float[4];
    // expect: warning lifetime: takes delete[]
    std::free(cells);
    auto* row = new float[4];
    // expect: warning lifetime: row is released with delete,
    delete row;
    auto* column = static_cast<float*>(std::malloc(16));
    // expect: warning lifetime: takes free
    delete[] column;
    delete new float;
    delete[] new float[4];
}

SCENARIO(leak_in_a_helper_that_returns_a_status) {
    const auto grab = [] {
        float* cells = nullptr;
        // expect: warning lifetime: cells is never freed
        return cudaMalloc(&cells, 64);
    };
    for (int round = 0; round < 2; ++round) {
        const cudaError_t outcome = grab();
        assert(outcome == cudaSuccess);
    }
}

SCENARIO(index_that_overflowed_an_int) {
    const Buffer<double> before(4, 1.0);
    double* wide = nullptr;
    cudaMalloc(&wide, 32);
    const Buffer<double> after(4, 1.0);
    // expect: error out-of-bounds: before the start of wide
    run(1, 1, [wide](float* /*data*/, int i) { wide[static_cast<int>(50'000U * 50'000 + i)] = 1; });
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

/// Asks for memory until the run is ended. It writes none, and so takes none from the machine.
void hoard() {
    while (std::calloc(1 << 30, 1) != nullptr) {
    }
}

int main(int /*argc*/, char** argv) {
    scenarios.emplace_back("hoard", hoard);
    return run_scenario(argv);
}

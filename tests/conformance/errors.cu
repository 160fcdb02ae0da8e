// The names of errors, the rules of the last error, and the faults that spoil every later call.
#include <cassert>
#include <cstdlib>

#include "scenario.hpp"

__global__ void store(int* out, long long index) {
    out[index] = 7;
}

__global__ void load(const int* in, int* out) {
    *out = *in;
}

__global__ void load_wide(const float* in, float* out) {
    const float4 four = *reinterpret_cast<const float4*>(in);
    *out = four.x + four.y + four.z + four.w;
}

__global__ void require_positive(int value) {
    assert(value > 0);
}

__global__ void trap() {
    __trap();
}

__global__ void add_to_local(float* out) {
    float sum = 0;
    atomicAdd(&sum, 1.0F);
    *out = sum;
}

__global__ void use_dynamic_shared(int* out) {
    extern __shared__ int dynamic[];
    dynamic[threadIdx.x] = 1;
    __syncthreads();
    out[threadIdx.x] = dynamic[blockDim.x - 1 - threadIdx.x];
}

__global__ void use_static_shared(int* out, int index) {
    __shared__ volatile int tile[40];
    tile[index] = 7;
    *out = tile[index];
}

void names() {
    for (const int code :
         {0,   1,   2,   3,   4,   9,   12,  13,  17,  21,  35,  46,  98,  100, 101, 200, 209,
          222, 400, 600, 700, 701, 702, 710, 712, 713, 714, 715, 716, 717, 718, 719, 801, 999}) {
        const auto error = static_cast<cudaError_t>(code);
        std::printf("%d %s: %s\n", code, cudaGetErrorName(error), cudaGetErrorString(error));
    }
    const auto unknown = static_cast<cudaError_t>(997);
    std::printf("%s: %s\n", cudaGetErrorName(unknown), cudaGetErrorString(unknown));
}

void last_error() {
    int* buffer = device_zeros<int>(1);
    SHOW(cudaGetLastError());
    SHOW(cudaSetDevice(99));
    SHOW(cudaPeekAtLastError());
    SHOW(cudaMemset(buffer, 0, 4));
    SHOW(cudaDeviceSynchronize());
    SHOW(cudaPeekAtLastError());
    SHOW(cudaGetLastError());
    SHOW(cudaGetLastError());
    std::puts("the later of two errors");
    SHOW(cudaSetDevice(99));
    SHOW(cudaMemset(buffer, 0, 1 << 30));
    SHOW(cudaGetLastError());
    SHOW(cudaGetLastError());
    std::puts("a good launch after an error");
    SHOW(cudaSetDevice(99));
    store<<<1, 1>>>(buffer, 0);
    SHOW(cudaGetLastError());
    print_ints("result", buffer, 1);
}

// What a program sees after a launch that may have faulted.
void aftermath(int* buffer) {
    int host = -1;
    int* more = nullptr;
    int devices = 0;
    cudaEvent_t event = nullptr;
    SHOW(cudaDeviceSynchronize());
    SHOW(cudaGetLastError());
    SHOW(cudaGetLastError());
    SHOW(cudaDeviceSynchronize());
    SHOW(cudaPeekAtLastError());
    store<<<1, 1>>>(buffer, 0);
    SHOW(cudaGetLastError());
    SHOW(cudaMemcpy(&host, buffer, 4, cudaMemcpyDeviceToHost));
    VALUE(host);
    SHOW(cudaMalloc(&more, 4));
    SHOW(cudaEventCreate(&event));
    SHOW(cudaGetDeviceCount(&devices));
    SHOW(cudaFree(buffer));
}

// The same, where only the fault's own status is of interest.
void outcome() {
    SHOW(cudaDeviceSynchronize());
    SHOW(cudaDeviceSynchronize());
}

void wild_pointer() {
    int* buffer = device_zeros<int>(1);
    store<<<1, 1>>>(buffer, 1LL << 36);
    aftermath(buffer);
}

void fault_seen_by_copy() {
    int* buffer = device_zeros<int>(1);
    int host = -1;
    store<<<1, 1>>>(nullptr, 0);
    SHOW(cudaMemcpy(&host, buffer, 4, cudaMemcpyDeviceToHost));
    VALUE(host);
}

void misaligned() {
    float* buffer = device_zeros<float>(16);
    load_wide<<<1, 1>>>(buffer + 1, buffer + 8);
    outcome();
}

void host_pointer() {
    static int host = 5;
    load<<<1, 1>>>(&host, device_zeros<int>(1));
    outcome();
}

void failed_assert() {
    int* buffer = device_zeros<int>(1);
    require_positive<<<1, 1>>>(0);
    aftermath(buffer);
}

void trapped() {
    trap<<<1, 1>>>();
    outcome();
}

void atomic_on_local() {
    add_to_local<<<1, 32>>>(device_zeros<float>(1));
    outcome();
}

void dynamic_shared_omitted() {
    use_dynamic_shared<<<1, 256>>>(device_zeros<int>(256));
    outcome();
}

void small_shared_overrun() {
    use_static_shared<<<1, 1>>>(device_zeros<int>(1), 41);
    outcome();
}

void large_shared_overrun() {
    use_static_shared<<<1, 1>>>(device_zeros<int>(1), 100000);
    outcome();
}

void small_global_overrun() {
    int* buffer = device_zeros<int>(10);
    store<<<1, 1>>>(buffer, 12);
    aftermath(buffer);
}

int main(int argc, char** argv) {
    return run_scenario(argc, argv,
                        {SCENARIO(names), SCENARIO(last_error), SCENARIO(wild_pointer),
                         SCENARIO(fault_seen_by_copy), SCENARIO(misaligned), SCENARIO(host_pointer),
                         SCENARIO(failed_assert), SCENARIO(trapped), SCENARIO(atomic_on_local),
                         SCENARIO(dynamic_shared_omitted), SCENARIO(small_shared_overrun),
                         SCENARIO(large_shared_overrun), SCENARIO(small_global_overrun)});
}

// Allocating, copying, setting and freeing, done rightly and wrongly; streams and events.
#include <cstdint>

#include "scenario.hpp"

__constant__ int weights[4];
__device__ int total = 100;

__global__ void add_weights() {
    total += weights[0] + weights[1] + weights[2] + weights[3];
}

__global__ void increment(int* values) {
    values[threadIdx.x] += 1;
}

void allocations() {
    int other = 0;
    int* buffer = &other;
    SHOW(cudaMalloc(&buffer, 0));
    VALUE(buffer == nullptr);
    buffer = &other;
    SHOW(cudaMalloc(&buffer, 1ULL << 40));
    VALUE(buffer == nullptr);
    SHOW(cudaGetLastError());
    SHOW(cudaMalloc(&buffer, static_cast<size_t>(-4)));
    SHOW(cudaMalloc(static_cast<void**>(nullptr), 4));
    SHOW(cudaMalloc(&buffer, 1));
    VALUE(reinterpret_cast<std::uintptr_t>(buffer) % 256);
    SHOW(cudaMallocManaged(&buffer, 0));
    SHOW(cudaMallocHost(&buffer, 0));
}

void frees() {
    int host = 0;
    int* buffer = device_zeros<int>(8);
    int* pinned = nullptr;
    SHOW(cudaMallocHost(&pinned, 32));
    SHOW(cudaFree(nullptr));
    SHOW(cudaFree(&host));
    SHOW(cudaFree(buffer + 1));
    SHOW(cudaFreeHost(buffer));
    SHOW(cudaFreeHost(&host));
    SHOW(cudaFreeHost(nullptr));
    SHOW(cudaFree(buffer));
    SHOW(cudaFree(buffer));
    SHOW(cudaFreeHost(pinned));
    SHOW(cudaFreeHost(pinned));
    SHOW(cudaDeviceSynchronize());
}

void pinned_given_to_free() {
    int* pinned = nullptr;
    SHOW(cudaMallocHost(&pinned, 32));
    SHOW(cudaFree(pinned));
}

void copy_sizes() {
    int host[16] = {1, 2, 3, 4, 5, 6, 7, 8, 9};
    int* buffer = device_zeros<int>(8);
    int* larger = device_zeros<int>(16);
    SHOW(cudaMemcpy(buffer, host, 36, cudaMemcpyHostToDevice));
    print_ints("buffer", buffer, 8);
    SHOW(cudaMemcpy(host, buffer, 36, cudaMemcpyDeviceToHost));
    VALUE(host[0]);
    SHOW(cudaMemcpy(buffer + 6, host, 12, cudaMemcpyHostToDevice));
    SHOW(cudaMemcpy(buffer + 6, host, 8, cudaMemcpyHostToDevice));
    SHOW(cudaMemcpy(larger, buffer, 64, cudaMemcpyDeviceToDevice));
    SHOW(cudaMemcpy(buffer, larger, 64, cudaMemcpyDeviceToDevice));
    SHOW(cudaMemcpyAsync(buffer, host, 36, cudaMemcpyHostToDevice));
    SHOW(cudaMemcpy(buffer, host, 0, cudaMemcpyHostToDevice));
    SHOW(cudaMemcpy(buffer, host, 8, cudaMemcpyDefault));
    SHOW(cudaMemcpy(buffer, host, 8, static_cast<cudaMemcpyKind>(7)));
    print_ints("buffer", buffer, 8);
}

void copy_null() {
    int host = 0;
    int* buffer = device_zeros<int>(1);
    SHOW(cudaMemcpy(nullptr, nullptr, 0, cudaMemcpyHostToDevice));
    SHOW(cudaMemcpy(nullptr, &host, 4, cudaMemcpyHostToDevice));
    SHOW(cudaMemcpy(&host, nullptr, 4, cudaMemcpyDeviceToHost));
    SHOW(cudaMemcpy(buffer, nullptr, 4, cudaMemcpyHostToDevice));
    SHOW(cudaMemcpy(nullptr, buffer, 4, cudaMemcpyDeviceToHost));
    SHOW(cudaFree(buffer));
    SHOW(cudaMemcpy(buffer, &host, 4, cudaMemcpyHostToDevice));
}

// Copies in each of the four true directions, while claiming the direction `kind`.
void copy_every_way(cudaMemcpyKind kind) {
    int host[3] = {1, 2, 3};
    int* device = device_zeros<int>(3);
    SHOW(cudaMemcpy(device, host, 4, kind));
    SHOW(cudaMemcpy(host + 1, device + 2, 4, kind));
    SHOW(cudaMemcpy(device + 1, device, 4, kind));
    SHOW(cudaMemcpy(host + 2, host, 4, kind));
    print_ints("device", device, 3);
    std::printf("host: %d %d %d\n", host[0], host[1], host[2]);
}

void claimed_host_to_device() {
    copy_every_way(cudaMemcpyHostToDevice);
}

void claimed_device_to_host() {
    copy_every_way(cudaMemcpyDeviceToHost);
}

void claimed_device_to_device() {
    copy_every_way(cudaMemcpyDeviceToDevice);
}

void claimed_host_to_host() {
    copy_every_way(cudaMemcpyHostToHost);
}

void memsets() {
    int host[4] = {};
    int* buffer = device_zeros<int>(4);
    SHOW(cudaMemset(buffer, 1, 8));
    SHOW(cudaMemset(buffer + 2, 0x1ff, 5));
    SHOW(cudaMemset(buffer, 0, 17));
    SHOW(cudaMemset(buffer, 0, 0));
    SHOW(cudaMemset(host, 0, 16));
    SHOW(cudaMemset(nullptr, 0, 4));
    print_ints("buffer", buffer, 4);
}

void pitches() {
    int* buffer = nullptr;
    size_t pitch = 0;
    for (const size_t width : {1, 512, 513, 4000, 12}) {
        cudaMallocPitch(&buffer, &pitch, width, 2);
        std::printf("width %zu: pitch %zu\n", width, pitch);
    }
    int host[9] = {1, 2, 3, 4, 5, 6};
    SHOW(cudaMemset2D(buffer, pitch, 0, 16, 2));
    SHOW(cudaMemcpy2D(buffer, pitch, host, 12, 12, 2, cudaMemcpyHostToDevice));
    print_ints("second row", &buffer[pitch / sizeof(int)], 4);
    SHOW(cudaMemcpy2D(buffer, pitch, host, 3, 12, 2, cudaMemcpyHostToDevice));
    SHOW(cudaMemcpy2D(buffer, 8, host, 12, 12, 2, cudaMemcpyHostToDevice));
    SHOW(cudaMemcpy2D(buffer, pitch, host, 12, 12, 3, cudaMemcpyHostToDevice));
}

void symbols() {
    const int host[5] = {1, 2, 3, 4, 5};
    int result = 0;
    size_t size = 0;
    void* address = nullptr;
    SHOW(cudaMemcpyToSymbol(weights, host, 16));
    SHOW(cudaMemcpyToSymbol(weights, host + 4, 4, 12));
    add_weights<<<1, 1>>>();
    SHOW(cudaMemcpyFromSymbol(&result, total, 4));
    VALUE(result);
    SHOW(cudaMemcpyToSymbol(weights, host, 20));
    SHOW(cudaMemcpyToSymbol(weights, host, 8, 12));
    SHOW(cudaMemcpyToSymbol(result, host, 4));
    SHOW(cudaMemcpyToSymbol("weights", host, 4));
    SHOW(cudaGetSymbolSize(&size, weights));
    VALUE(size);
    SHOW(cudaGetSymbolAddress(&address, total));
    print_ints("total", static_cast<int*>(address), 1);
}

void managed_and_mapped() {
    int* managed = nullptr;
    int* pinned = nullptr;
    int* mapped = nullptr;
    SHOW(cudaMallocManaged(&managed, 4));
    SHOW(cudaHostAlloc(&pinned, 4, cudaHostAllocMapped));
    SHOW(cudaHostGetDevicePointer(&mapped, pinned, 0));
    VALUE(mapped == pinned);
    *managed = 1;
    *pinned = 10;
    increment<<<1, 1>>>(managed);
    increment<<<1, 1>>>(mapped);
    SHOW(cudaDeviceSynchronize());
    VALUE(*managed);
    VALUE(*pinned);
    SHOW(cudaMemcpy(managed, pinned, 4, cudaMemcpyHostToDevice));
    print_ints("managed", managed, 1);
    SHOW(cudaFree(managed));
}

void streams() {
    cudaStream_t first = nullptr;
    cudaStream_t second = nullptr;
    cudaEvent_t done = nullptr;
    int* buffer = nullptr;
    int host[2] = {1, 2};
    SHOW(cudaStreamCreate(&first));
    SHOW(cudaStreamCreateWithFlags(&second, cudaStreamNonBlocking));
    SHOW(cudaEventCreateWithFlags(&done, cudaEventDisableTiming));
    SHOW(cudaStreamQuery(first));
    SHOW(cudaMallocAsync(&buffer, 8, first));
    SHOW(cudaMemcpyAsync(buffer, host, 8, cudaMemcpyHostToDevice, first));
    increment<<<1, 2, 0, first>>>(buffer);
    SHOW(cudaEventRecord(done, first));
    SHOW(cudaStreamWaitEvent(second, done, 0));
    increment<<<1, 2, 0, second>>>(buffer);
    SHOW(cudaStreamSynchronize(second));
    SHOW(cudaEventQuery(done));
    print_ints("buffer", buffer, 2);
    SHOW(cudaFreeAsync(buffer, second));
    SHOW(cudaStreamDestroy(first));
    SHOW(cudaStreamDestroy(nullptr));
}

void events() {
    cudaEvent_t start = nullptr;
    cudaEvent_t stop = nullptr;
    cudaEvent_t untimed = nullptr;
    float milliseconds = -1;
    SHOW(cudaEventRecord(start));
    SHOW(cudaEventCreate(&start));
    SHOW(cudaEventCreate(&stop));
    SHOW(cudaEventCreateWithFlags(&untimed, cudaEventDisableTiming));
    SHOW(cudaEventQuery(stop));
    SHOW(cudaEventSynchronize(stop));
    SHOW(cudaEventElapsedTime(&milliseconds, start, stop));
    SHOW(cudaEventRecord(start));
    SHOW(cudaEventRecord(untimed));
    SHOW(cudaDeviceSynchronize());
    SHOW(cudaEventElapsedTime(&milliseconds, start, stop));
    SHOW(cudaEventElapsedTime(&milliseconds, start, untimed));
    SHOW(cudaEventRecord(stop));
    SHOW(cudaEventSynchronize(stop));
    SHOW(cudaEventElapsedTime(&milliseconds, start, stop));
    VALUE(milliseconds >= 0);
    SHOW(cudaEventElapsedTime(nullptr, start, stop));
    SHOW(cudaEventDestroy(start));
    SHOW(cudaEventDestroy(nullptr));
}

// Long enough for a GPU to be still at it when the host asks.
__global__ void dawdle(int* out) {
    unsigned value = *out;
    for (int turn = 0; turn < 5000000; ++turn) value = value * value + 12345;
    *out = static_cast<int>(value % 1000);
}

void queries() {
    int* buffer = device_zeros<int>(1);
    cudaEvent_t done = nullptr;
    cudaEventCreate(&done);
    dawdle<<<1, 1>>>(buffer);
    SHOW(cudaStreamQuery(nullptr));
    SHOW(cudaGetLastError());
    cudaEventRecord(done);
    SHOW(cudaEventQuery(done));
    while (cudaEventQuery(done) == cudaErrorNotReady) {
    }
    SHOW(cudaStreamQuery(nullptr));
    print_ints("result", buffer, 1);
}

int main(int argc, char** argv) {
    return run_scenario(
        argc, argv,
        {SCENARIO(allocations), SCENARIO(frees), SCENARIO(pinned_given_to_free),
         SCENARIO(copy_sizes), SCENARIO(copy_null), SCENARIO(claimed_host_to_device),
         SCENARIO(claimed_device_to_host), SCENARIO(claimed_device_to_device),
         SCENARIO(claimed_host_to_host), SCENARIO(memsets), SCENARIO(pitches), SCENARIO(symbols),
         SCENARIO(managed_and_mapped), SCENARIO(streams), SCENARIO(events), SCENARIO(queries)});
}

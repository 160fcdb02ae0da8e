/// @file
/// The runtime's calls that describe or set up the device.
#include <algorithm>
#include <cstring>
#include <map>

#include "simulator/include/clinic/api.h"
#include "simulator/runtime/call.hpp"
#include "simulator/runtime/card.hpp"
#include "simulator/runtime/cluster_launch.hpp"
#include "simulator/runtime/streams.hpp"
#include "simulator/runtime/symbols.hpp"

namespace clinic::sim {
namespace {

cudaDeviceProp describe_card() {
    cudaDeviceProp p{};
    std::strcpy(p.name, "Matmul Clinic simulator");
    p.major = 9;
    p.multiProcessorCount = machine.multiprocessors;
    p.totalGlobalMem = card::memory;
    p.totalConstMem = 65536;
    p.memPitch = 2147483647;
    p.textureAlignment = 512;
    p.sharedMemPerBlock = card::shared_per_block;
    p.sharedMemPerBlockOptin = card::shared_per_block_at_most;
    p.reservedSharedMemPerBlock = 1024;
    p.sharedMemPerMultiprocessor = card::shared_per_multiprocessor;
    p.warpSize = card::warp_lanes;
    p.regsPerBlock = p.regsPerMultiprocessor = card::registers_per_block;
    p.maxThreadsPerBlock = p.maxThreadsDim[0] = p.maxThreadsDim[1] = card::threads_per_block;
    p.maxThreadsDim[2] = card::block_depth;
    p.maxGridSize[0] = card::grid_width;
    p.maxGridSize[1] = p.maxGridSize[2] = card::grid_height;
    p.maxThreadsPerMultiProcessor = 2048;
    p.maxBlocksPerMultiProcessor = 32;
    p.memoryBusWidth = 5120;
    p.l2CacheSize = 50 << 20;
    p.asyncEngineCount = 3;
    p.clockRate = 1980000;
    p.memoryClockRate = 2619000;
    p.concurrentKernels = p.ECCEnabled = p.canMapHostMemory = p.unifiedAddressing = 1;
    p.managedMemory = p.concurrentManagedAccess = p.memoryPoolsSupported = p.deviceOverlap = 1;
    return p;
}

std::map<cudaDeviceAttr, std::size_t> attributes_of(const cudaDeviceProp& p) {
#define CLINIC_ENTRY(name, number, value) {name, value},
    return {{cudaDevAttrMaxThreadsPerBlock, p.maxThreadsPerBlock},
            {cudaDevAttrMaxBlockDimX, p.maxThreadsDim[0]},
            {cudaDevAttrMaxBlockDimY, p.maxThreadsDim[1]},
            {cudaDevAttrMaxBlockDimZ, p.maxThreadsDim[2]},
            {cudaDevAttrMaxGridDimX, p.maxGridSize[0]},
            {cudaDevAttrMaxGridDimY, p.maxGridSize[1]},
            {cudaDevAttrMaxGridDimZ, p.maxGridSize[2]},
            {cudaDevAttrMaxSharedMemoryPerBlock, p.sharedMemPerBlock},
            {cudaDevAttrTotalConstantMemory, p.totalConstMem},
            {cudaDevAttrWarpSize, p.warpSize},
            {cudaDevAttrMaxPitch, p.memPitch},
            {cudaDevAttrMaxRegistersPerBlock, p.regsPerBlock},
            {cudaDevAttrClockRate, p.clockRate},
            {cudaDevAttrMultiProcessorCount, p.multiProcessorCount},
            {cudaDevAttrCanMapHostMemory, p.canMapHostMemory},
            {cudaDevAttrComputeMode, p.computeMode},
            {cudaDevAttrConcurrentKernels, p.concurrentKernels},
            {cudaDevAttrMemoryClockRate, p.memoryClockRate},
            {cudaDevAttrGlobalMemoryBusWidth, p.memoryBusWidth},
            {cudaDevAttrL2CacheSize, p.l2CacheSize},
            {cudaDevAttrMaxThreadsPerMultiProcessor, p.maxThreadsPerMultiProcessor},
            {cudaDevAttrAsyncEngineCount, p.asyncEngineCount},
            {cudaDevAttrUnifiedAddressing, p.unifiedAddressing},
            {cudaDevAttrComputeCapabilityMajor, p.major},
            {cudaDevAttrComputeCapabilityMinor, p.minor},
            {cudaDevAttrMaxSharedMemoryPerMultiprocessor, p.sharedMemPerMultiprocessor},
            {cudaDevAttrMaxRegistersPerMultiprocessor, p.regsPerMultiprocessor},
            {cudaDevAttrManagedMemory, p.managedMemory},
            {cudaDevAttrConcurrentManagedAccess, p.concurrentManagedAccess},
            {cudaDevAttrMaxSharedMemoryPerBlockOptin, p.sharedMemPerBlockOptin},
            {cudaDevAttrMaxBlocksPerMultiprocessor, p.maxBlocksPerMultiProcessor},
            {cudaDevAttrMemoryPoolsSupported, p.memoryPoolsSupported},
            CLINIC_PLAIN_ATTRIBUTES(CLINIC_ENTRY)};
#undef CLINIC_ENTRY
}

/// A call that answers a question about a device.
template <typename T>
cudaError_t answer(const char* name, T* result, const T& value, int device = 0) {
    const auto body = [&] {
        if (result == nullptr) return cudaErrorInvalidValue;
        if (device != 0) return cudaErrorInvalidDevice;
        *result = value;
        return cudaSuccess;
    };
    return call(name, body, Needs::any_device);
}

}  // namespace

int most_threads_of(const void* kernel) {
    const std::size_t bound = launch_bound(kernel);
    return static_cast<int>(
        bound != 0 && bound < card::threads_per_block ? bound : card::threads_per_block);
}

#pragma GCC visibility push(default)
extern "C" {

cudaError_t cudaGetDeviceCount(int* count) {
    return answer(__func__, count, 1);
}

cudaError_t cudaGetDevice(int* device) {
    return answer(__func__, device, 0);
}

cudaError_t cudaSetDevice(int device) {
    int chosen = 0;
    return answer(__func__, &chosen, device, device);
}

cudaError_t cudaGetDeviceProperties(cudaDeviceProp* properties, int device) {
    return answer(__func__, properties, describe_card(), device);
}

cudaError_t cudaDeviceGetAttribute(int* value, cudaDeviceAttr attribute, int device) {
    const auto all = attributes_of(describe_card());
    const auto found = all.find(attribute);
    if (found == all.end()) return call(__func__, [] { return cudaErrorInvalidValue; });
    return answer(__func__, value, static_cast<int>(found->second), device);
}

cudaError_t cudaRuntimeGetVersion(int* version) {
    if (version == nullptr) return cudaErrorInvalidValue;
    *version = CUDART_VERSION;
    return cudaSuccess;
}

cudaError_t cudaDriverGetVersion(int* version) {
    return cudaRuntimeGetVersion(version);
}

cudaError_t cudaDeviceSynchronize() {
    return call(__func__, wait_for_device);
}

cudaError_t cudaDeviceReset() {
    const auto body = [] {
        wait_for_device();
        end_all_lifespans();
        for (Region* region : all_regions()) {
            if (region->from_runtime && !region->freed) release(*region);
        }
        return cudaSuccess;
    };
    return call(__func__, body, Needs::any_device);
}

cudaError_t cudaFuncGetAttributes(cudaFuncAttributes* attributes, const void* kernel) {
    constexpr int made_up_registers = 32;
    const cudaDeviceProp p = describe_card();
    const int version = 10 * p.major + p.minor;
    return answer(__func__, attributes,
                  cudaFuncAttributes{static_shared_bytes(kernel), 0, 0, most_threads_of(kernel),
                                     made_up_registers, version, version, 0,
                                     static_cast<int>(dynamic_shared_allowance(kernel)),
                                     cudaSharedmemCarveoutDefault});
}

cudaError_t cudaFuncSetAttribute(const void* kernel, cudaFuncAttribute attribute, int value) {
    return call(__func__, [&] {
        if (attribute == cudaFuncAttributeNonPortableClusterSizeAllowed)
            allow_large_clusters(kernel, value != 0);
        if (attribute != cudaFuncAttributeMaxDynamicSharedMemorySize) return cudaSuccess;
        if (value < 0 || value + static_shared_bytes(kernel) > card::shared_per_block_at_most)
            return cudaErrorInvalidValue;
        allow_dynamic_shared(kernel, value);
        return cudaSuccess;
    });
}

// Registers limit this too, but only nvcc knows how many a kernel takes.
cudaError_t cudaOccupancyMaxActiveBlocksPerMultiprocessor(int* blocks, const void* kernel,
                                                          int threads, std::size_t shared_bytes) {
    const cudaDeviceProp p = describe_card();
    const int warps = std::max(1, (threads + p.warpSize - 1) / p.warpSize);
    const std::size_t by_memory =
        p.sharedMemPerMultiprocessor /
        (p.reservedSharedMemPerBlock + static_shared_bytes(kernel) + shared_bytes);
    const int by_threads = p.maxThreadsPerMultiProcessor / p.warpSize / warps;
    return answer(
        __func__, blocks,
        std::min({p.maxBlocksPerMultiProcessor, by_threads, static_cast<int>(by_memory)}));
}

cudaError_t clinic_tuning_call(const char* name) {
    return call(name, [] { return cudaSuccess; });
}
}
#pragma GCC visibility pop

}  // namespace clinic::sim

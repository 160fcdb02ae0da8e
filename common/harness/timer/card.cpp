#include <cuda_runtime.h>

#include "harness/timer/device.hpp"
#include "support/error.hpp"
#include "support/format.hpp"

namespace clinic::bench {
namespace {

int attribute(cudaDeviceAttr which) {
    int value = 0;
    check(cudaDeviceGetAttribute(&value, which, 0));
    return value;
}

}  // namespace

Card describe_card() {
    cudaDeviceProp device{};
    if (const cudaError_t status = cudaGetDeviceProperties(&device, 0); status != cudaSuccess) {
        throw CannotRun(sformat("there is no usable GPU: {}", cudaGetErrorString(status)));
    }
    Card card;
    card.name = device.name;
    card.architecture = 10 * device.major + device.minor;
    card.multiprocessors = device.multiProcessorCount;
    card.cache_bytes = device.l2CacheSize;
    card.clock_hertz = 1e3 * attribute(cudaDevAttrClockRate);
    // Memory moves data twice in each cycle of its clock.
    card.bytes_per_second = 2 * 1e3 * attribute(cudaDevAttrMemoryClockRate) *
                            attribute(cudaDevAttrGlobalMemoryBusWidth) / 8;
    check(cudaRuntimeGetVersion(&card.runtime_version));
    check(cudaDriverGetVersion(&card.driver_version));
    return card;
}

}  // namespace clinic::bench

// Empties the L2 cache by reading something else. Writing something else would fill it with lines
// that the timed kernel then had to write back.
#include <cuda_runtime.h>

#include <cstddef>

namespace {

__global__ void sweep_cache(int* zeros, size_t count) {
    const size_t stride = static_cast<size_t>(gridDim.x) * blockDim.x;
    int seen = 0;
    for (size_t i = blockIdx.x * blockDim.x + threadIdx.x; i < count; i += stride) seen |= zeros[i];
    // This never happens, but the compiler cannot know that, and so keeps the loads.
    if (seen != 0) zeros[0] = 0;
}

}  // namespace

extern "C" int clinic_sweep_cache(void* zeros, size_t bytes) {
    constexpr unsigned threads = 256;
    constexpr unsigned loads_per_thread = 32;
    const size_t count = bytes / sizeof(int);
    const auto blocks = static_cast<unsigned>(count / threads / loads_per_thread + 1);
    sweep_cache<<<blocks, threads>>>(static_cast<int*>(zeros), count);
    return cudaGetLastError();
}

// Which launches the device takes, what it says of the others, and what it says of itself.
#include "scenario.hpp"

__global__ void mark(int* ran) {
    atomicExch(ran, 1);
}

__global__ void __launch_bounds__(128) mark_bounded(int* ran) {
    atomicExch(ran, 1);
}

__global__ void mark_with_tile(int* ran) {
    __shared__ volatile int tile[8192];
    tile[*ran] = 1;
    *ran = tile[*ran];
}

__global__ void coordinates(int* out) {
    const unsigned block = (blockIdx.z * gridDim.y + blockIdx.y) * gridDim.x + blockIdx.x;
    const unsigned thread = (threadIdx.z * blockDim.y + threadIdx.y) * blockDim.x + threadIdx.x;
    out[block * 12 + thread] = static_cast<int>(blockIdx.z * 10000 + blockIdx.x * 1000 +
                                                threadIdx.z * 100 + threadIdx.y * 10 + threadIdx.x);
}

void attempt(void (*kernel)(int*), dim3 grid, dim3 block, int shared = 0) {
    int* ran = device_zeros<int>(1);
    kernel<<<grid, block, shared>>>(ran);
    const cudaError_t wait = cudaDeviceSynchronize();
    std::printf("grid %u,%u,%u block %u,%u,%u shared %d: wait %s, launch %s, ", grid.x, grid.y,
                grid.z, block.x, block.y, block.z, shared, cudaGetErrorName(wait),
                cudaGetErrorName(cudaGetLastError()));
    print_ints("ran", ran, 1);
    cudaFree(ran);
}

void block_limits() {
    for (const dim3 block :
         {dim3(1024), dim3(1025), dim3(32, 32), dim3(33, 33), dim3(1, 1024), dim3(1, 1, 64),
          dim3(1, 1, 65), dim3(16, 16, 5), dim3(0), dim3(4, 0)}) {
        attempt(mark, 1, block);
    }
}

void grid_limits() {
    for (const dim3 grid : {dim3(0), dim3(1, 0), dim3(1, 1, 0), dim3(65536), dim3(1, 65535),
                            dim3(1, 65536), dim3(1, 1, 65536), dim3(1U << 31)}) {
        attempt(mark, grid, 1);
    }
}

void shared_limits() {
    attempt(mark, 1, 1, 49152);
    attempt(mark, 1, 1, 49153);
    std::puts("beside 32768 static bytes");
    attempt(mark_with_tile, 1, 1, 16384);
    attempt(mark_with_tile, 1, 1, 16385);
    SHOW(cudaFuncSetAttribute(mark, cudaFuncAttributeMaxDynamicSharedMemorySize, 100000));
    attempt(mark, 1, 1, 100000);
    attempt(mark, 1, 1, 100001);
    attempt(mark_bounded, 1, 1, 100000);
    SHOW(cudaFuncSetAttribute(mark, cudaFuncAttributeMaxDynamicSharedMemorySize, 232448));
    attempt(mark, 1, 1, 232448);
    SHOW(cudaFuncSetAttribute(mark, cudaFuncAttributeMaxDynamicSharedMemorySize, 232449));
}

void launch_bounds() {
    cudaFuncAttributes attributes{};
    SHOW(cudaFuncGetAttributes(&attributes, mark_bounded));
    VALUE(attributes.maxThreadsPerBlock);
    SHOW(cudaFuncGetAttributes(&attributes, mark_with_tile));
    VALUE(attributes.sharedSizeBytes);
    VALUE(attributes.maxDynamicSharedSizeBytes);
    VALUE(attributes.binaryVersion);
    attempt(mark_bounded, 1, 128);
    attempt(mark_bounded, 1, 129);
    attempt(mark_bounded, 1, dim3(16, 16));
}

void three_dimensions() {
    int* out = device_zeros<int>(48);
    coordinates<<<dim3(2, 1, 2), dim3(3, 2, 2)>>>(out);
    print_ints("coordinates", out, 48);
}

void properties() {
    cudaDeviceProp device{};
    SHOW(cudaGetDeviceProperties(&device, 0));
    VALUE(device.major);
    VALUE(device.minor);
    VALUE(device.warpSize);
    VALUE(device.multiProcessorCount);
    VALUE(device.maxThreadsPerBlock);
    VALUE(device.maxThreadsPerMultiProcessor);
    VALUE(device.maxBlocksPerMultiProcessor);
    for (int axis = 0; axis < 3; ++axis) {
        VALUE(device.maxThreadsDim[axis]);
        VALUE(device.maxGridSize[axis]);
    }
    VALUE(device.sharedMemPerBlock);
    VALUE(device.sharedMemPerBlockOptin);
    VALUE(device.sharedMemPerMultiprocessor);
    VALUE(device.regsPerBlock);
    VALUE(device.regsPerMultiprocessor);
    VALUE(device.totalConstMem);
    VALUE(device.memPitch);
    VALUE(device.textureAlignment);
    VALUE(device.l2CacheSize);
    VALUE(device.memoryBusWidth);
    VALUE(device.managedMemory);
    VALUE(device.concurrentManagedAccess);
    VALUE(device.canMapHostMemory);
    VALUE(device.unifiedAddressing);
    VALUE(device.concurrentKernels);
    VALUE(device.integrated);
    SHOW(cudaGetDeviceProperties(&device, 1));
}

void attributes() {
    for (const cudaDeviceAttr attribute :
         {cudaDevAttrMaxThreadsPerBlock, cudaDevAttrMaxBlockDimX, cudaDevAttrMaxBlockDimZ,
          cudaDevAttrMaxGridDimX, cudaDevAttrMaxGridDimY, cudaDevAttrMaxSharedMemoryPerBlock,
          cudaDevAttrWarpSize, cudaDevAttrMultiProcessorCount, cudaDevAttrComputeCapabilityMajor,
          cudaDevAttrComputeCapabilityMinor, cudaDevAttrMaxSharedMemoryPerBlockOptin,
          cudaDevAttrMaxThreadsPerMultiProcessor, cudaDevAttrL2CacheSize}) {
        int value = -1;
        const cudaError_t status = cudaDeviceGetAttribute(&value, attribute, 0);
        std::printf("attribute %d: %s %d\n", static_cast<int>(attribute), cudaGetErrorName(status),
                    value);
    }
    int value = -1;
    SHOW(cudaDeviceGetAttribute(&value, cudaDevAttrWarpSize, 1));
}

void choosing_a_device() {
    int count = -1;
    int device = -1;
    SHOW(cudaGetDeviceCount(&count));
    VALUE(count);
    SHOW(cudaSetDevice(0));
    SHOW(cudaSetDevice(1));
    SHOW(cudaSetDevice(-1));
    SHOW(cudaGetDevice(&device));
    VALUE(device);
    SHOW(cudaGetLastError());
    attempt(mark, 1, 1);
    SHOW(cudaDeviceReset());
    attempt(mark, 1, 1);
}

// This one runs with an empty CUDA_VISIBLE_DEVICES.
void no_device() {
    int count = 0;
    int* buffer = nullptr;
    cudaDeviceProp device{};
    SHOW(cudaGetDeviceCount(&count));
    VALUE(count);
    SHOW(cudaSetDevice(0));
    SHOW(cudaGetDeviceProperties(&device, 0));
    SHOW(cudaMalloc(&buffer, 4));
    VALUE(buffer == nullptr);
    SHOW(cudaMemcpy(buffer, &count, 4, cudaMemcpyHostToDevice));
    mark<<<1, 1>>>(buffer);
    SHOW(cudaGetLastError());
    SHOW(cudaGetLastError());
    SHOW(cudaDeviceSynchronize());
    SHOW(cudaFree(buffer));
}

int main(int argc, char** argv) {
    return run_scenario(argc, argv,
                        {SCENARIO(block_limits), SCENARIO(grid_limits), SCENARIO(shared_limits),
                         SCENARIO(launch_bounds), SCENARIO(three_dimensions), SCENARIO(properties),
                         SCENARIO(attributes), SCENARIO(choosing_a_device), SCENARIO(no_device)});
}

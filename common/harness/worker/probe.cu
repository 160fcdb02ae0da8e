// Says whether the workers that were built with this one can run here. If there is a GPU, prints a
// line with its compute capability, free memory and name. If they cannot run, then prints the
// cause.
#include <cuda_runtime.h>

#include <cstdio>

// Launching it shows whether this build has code for the card.
__global__ void nothing() {}

const char* cause_of(cudaError_t status) {
    if (status == cudaErrorInsufficientDriver) return "the NVIDIA driver is missing or too old";
    if (status == cudaErrorNoKernelImageForDevice) return "the lessons were built for another one";
    return cudaGetErrorString(status);
}

int main() {
    cudaDeviceProp device;
    size_t free_bytes = 0;
    size_t total_bytes = 0;
    cudaError_t status = cudaGetDeviceProperties(&device, 0);
    const bool found = status == cudaSuccess;
    if (found) {
        nothing<<<1, 1>>>();
        status = cudaGetLastError();
    }
    if (status == cudaSuccess) status = cudaDeviceSynchronize();
    if (status == cudaSuccess) status = cudaMemGetInfo(&free_bytes, &total_bytes);
    if (found) printf("%d%d %zu %s\n", device.major, device.minor, free_bytes, device.name);
    if (status != cudaSuccess) printf("%s", cause_of(status));
    return status == cudaSuccess ? 0 : 1;
}

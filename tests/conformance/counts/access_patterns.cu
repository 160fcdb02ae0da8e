// Small launches of one block each, whose requests, sectors and passes over the banks a profiler
// can count. It prints a line for each launch. Patterns arrive as arguments, so that no compiler
// can merge or drop an access.
#include <cstdio>

// Thread t uses element offset + (t / group % period) * stride.
struct Pattern {
    int stride = 1;
    int offset = 0;
    int group = 1;
    int period = 1024;
};

constexpr int tile_length = 1088;

__device__ int thread_number() {
    return static_cast<int>(threadIdx.y * blockDim.x + threadIdx.x);
}

__device__ int element(const Pattern& pattern) {
    return pattern.offset + thread_number() / pattern.group % pattern.period * pattern.stride;
}

template <typename T>
__global__ void global_load(const T* in, T* out, Pattern pattern) {
    out[thread_number()] = in[element(pattern)];
}

template <typename T>
__global__ void global_store(const T* in, T* out, Pattern pattern) {
    out[element(pattern)] = in[thread_number()];
}

template <typename T>
__global__ void shared_load(const T* in, T* out, Pattern pattern) {
    __shared__ T tile[tile_length];
    for (unsigned i = thread_number(); i < tile_length; i += blockDim.x * blockDim.y)
        tile[i] = in[i];
    __syncthreads();
    out[thread_number()] = tile[element(pattern)];
}

template <typename T>
__global__ void shared_store(const T* in, T* out, Pattern pattern) {
    __shared__ T tile[tile_length];
    tile[element(pattern)] = in[thread_number()];
    __syncthreads();
    if (thread_number() == 0) *out = tile[pattern.stride];
}

// Only every `stride`th thread takes part.
__global__ void some_lanes(const float* in, float* out, Pattern pattern) {
    if (thread_number() % pattern.stride == 0) out[thread_number()] = in[thread_number()];
}

// Each thread goes round once more than its neighbour.
__global__ void triangular_loop(const float* in, float* out, Pattern pattern) {
    float sum = 0;
#pragma unroll 1
    for (int i = 0; i <= thread_number(); ++i) sum += in[i * pattern.stride + thread_number()];
    out[thread_number()] = sum;
}

// Threads take turns, so a thread's nth load is not made together with its neighbour's nth.
__global__ void taking_turns(const float* in, float* out, Pattern pattern) {
    float sum = 0;
#pragma unroll 1
    for (int i = 0; i < pattern.period; ++i) {
        if ((thread_number() + i) % 2 == 0) sum += in[i * pattern.stride + thread_number()];
        __syncwarp();
    }
    out[thread_number()] = sum;
}

template <typename T>
void measure(const char* label, void (*kernel)(const T*, T*, Pattern), Pattern pattern,
             dim3 block = 32) {
    constexpr size_t bytes = 4096 * sizeof(T);
    T* in = nullptr;
    T* out = nullptr;
    cudaMalloc(&in, bytes);
    cudaMalloc(&out, bytes);
    cudaMemset(in, 0, bytes);
    kernel<<<1, block>>>(in, out, pattern);
    cudaFree(in);
    cudaFree(out);
    std::puts(label);
}

void global_patterns() {
    measure<float>("global coalesced", global_load, {}, 128);
    measure<float>("global stride 2", global_load, {2});
    measure<float>("global stride 3", global_load, {3});
    measure<float>("global stride 32", global_load, {32}, 64);
    measure<float>("global reversed", global_load, {-1, 31});
    measure<float>("global broadcast", global_load, {0});
    measure<float>("global offset 1", global_load, {1, 1});
    measure<float>("global partial warp", global_load, {}, 40);
    measure<float>("global a row for each y", global_load, {64, 0, 16}, dim3(16, 16));
    measure<float>("global a row for each x", global_load, {64, 0, 1, 16}, dim3(16, 16));
    measure<char>("global bytes", global_load, {});
    measure<double>("global doubles", global_load, {});
    measure<double>("global doubles stride 4", global_load, {4});
    measure<double>("global doubles broadcast", global_load, {0});
    measure<float4>("global float4", global_load, {});
    measure<float4>("global float4 stride 2", global_load, {2});
    measure<float4>("global float4 broadcast", global_load, {0});
    measure<float>("global store stride 8", global_store, {8});
    measure<float>("global store offset 3", global_store, {1, 3});
    measure<float>("global every other lane", some_lanes, {2});
    measure<float>("global every 16th lane", some_lanes, {16});
    measure<float>("global triangular loop", triangular_loop, {32});
    measure<float>("global taking turns", taking_turns, {32, 0, 1, 8});
}

void shared_patterns() {
    measure<float>("shared in order", shared_load, {}, 64);
    measure<float>("shared 2-way", shared_load, {2});
    measure<float>("shared stride 3", shared_load, {3});
    measure<float>("shared 4-way", shared_load, {4});
    measure<float>("shared 32-way", shared_load, {32});
    measure<float>("shared padded", shared_load, {33});
    measure<float>("shared broadcast", shared_load, {0});
    measure<float>("shared two words of a bank", shared_load, {32, 0, 16});
    measure<float>("shared column of 16 by 16", shared_load, {16, 0, 1, 16});
    measure<char>("shared bytes", shared_load, {});
    measure<double>("shared 64-bit", shared_load, {});
    measure<double>("shared 64-bit stride 2", shared_load, {2});
    measure<double>("shared 64-bit stride 16", shared_load, {16});
    measure<double>("shared 64-bit broadcast", shared_load, {0});
    measure<double>("shared 64-bit in pairs", shared_load, {1, 0, 2});
    measure<double>("shared 64-bit halves alike", shared_load, {1, 0, 1, 16});
    measure<float4>("shared 128-bit", shared_load, {});
    measure<float4>("shared 128-bit stride 2", shared_load, {2});
    measure<float4>("shared 128-bit stride 8", shared_load, {8});
    measure<float4>("shared 128-bit broadcast", shared_load, {0});
    measure<float4>("shared 128-bit in pairs", shared_load, {1, 0, 2});
    measure<float4>("shared 128-bit in eights", shared_load, {1, 0, 8});
    measure<float4>("shared 128-bit quarters alike", shared_load, {1, 0, 1, 8});
    measure<float>("shared store 2-way", shared_store, {2});
    measure<float>("shared store 32-way", shared_store, {32});
    measure<float>("shared store padded", shared_store, {33});
    measure<double>("shared store 64-bit stride 2", shared_store, {2});
    measure<float4>("shared store 128-bit stride 2", shared_store, {2});
}

int main() {
    global_patterns();
    shared_patterns();
    return cudaDeviceSynchronize() == cudaSuccess ? 0 : 1;
}

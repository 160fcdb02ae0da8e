// c = a × b with one thread for each cell of c, and how long that takes.
// a is m×k, b is k×n and c is m×n, each stored row after row.
#include <cuda_runtime.h>

#include <cstddef>
#include <cstdio>
#include <cstdlib>

constexpr int TILE = 32;  // a block computes TILE x TILE cells of c

__host__ __device__ constexpr int ceil_div(int x, int y) {
    return (x - 1) / y + 1;
}

// A matrix may have more cells than an int can count.
__device__ size_t offset(int row, int col, int cols) {
    return static_cast<size_t>(row) * cols + col;
}

__global__ void matmul(const float* a, const float* b, float* c, int m, int n, int k) {
    const int row = blockIdx.x * blockDim.x + threadIdx.x;
    const int col = blockIdx.y * blockDim.y + threadIdx.y;
    if (row >= m || col >= n) return;

    float sum = 0;
    for (int i = 0; i < k; ++i) {
        sum += a[offset(row, i, k)] * b[offset(i, col, n)];
    }
    c[offset(row, col, n)] = sum;
}

cudaError_t launch(const float* a, const float* b, float* c, int m, int n, int k) {
    const dim3 grid(ceil_div(m, TILE), ceil_div(n, TILE));
    matmul<<<grid, dim3(TILE, TILE)>>>(a, b, c, m, n, k);
    return cudaGetLastError();
}

#define CHECK(call) check((call), __LINE__)

void check(cudaError_t status, int line) {
    if (status == cudaSuccess) return;
    fprintf(stderr, "line %d: %s\n", line, cudaGetErrorName(status));
    exit(1);
}

float time_once(const float* a, const float* b, float* c, int m, int n, int k) {
    // A launch only queues the work. Events join the same queue, so the GPU stamps their times.
    cudaEvent_t start, stop;
    CHECK(cudaEventCreate(&start));
    CHECK(cudaEventCreate(&stop));
    CHECK(cudaEventRecord(start));
    CHECK(launch(a, b, c, m, n, k));
    CHECK(cudaEventRecord(stop));
    CHECK(cudaEventSynchronize(stop));
    float milliseconds = 0;
    CHECK(cudaEventElapsedTime(&milliseconds, start, stop));
    CHECK(cudaEventDestroy(start));
    CHECK(cudaEventDestroy(stop));
    return milliseconds;
}

// The order for qsort: smaller floats first.
int ascending(const void* first, const void* second) {
    const float x = *(const float*)first, y = *(const float*)second;
    return (x > y) - (x < y);
}

// The milliseconds that a launch takes. The first is slow and some are unlucky, so warm up once,
// then take the median of several.
float time_launch(const float* a, const float* b, float* c, int m, int n, int k) {
    CHECK(launch(a, b, c, m, n, k));
    float times[5];
    for (int i = 0; i < 5; ++i) times[i] = time_once(a, b, c, m, n, k);
    qsort(times, 5, sizeof(float), ascending);
    CHECK(cudaDeviceSynchronize());
    return times[2];
}

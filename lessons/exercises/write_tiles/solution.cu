// c = a × b, a tile at a time through shared memory.
// a is m×k, b is k×n and c is m×n, each stored row after row.
#include <cuda_runtime.h>

#include <cstdio>
#include <cstdlib>

constexpr int TILE = 16;  // a block has TILE × TILE threads, one for each of its cells of c

__global__ void matmul(const float* a, const float* b, float* c, int m, int n, int k) {
    __shared__ float tile_a[TILE][TILE];
    __shared__ float tile_b[TILE][TILE];
    const int y = threadIdx.y;
    const int x = threadIdx.x;
    const int row = blockIdx.y * TILE + y;
    const int col = blockIdx.x * TILE + x;

    float sum = 0;
    for (int start = 0; start < k; start += TILE) {
        // Where a tile hangs over the edge it holds zeros, which add nothing to a sum.
        tile_a[y][x] = row < m && start + x < k ? a[row * k + start + x] : 0;
        tile_b[y][x] = start + y < k && col < n ? b[(start + y) * n + col] : 0;
        __syncthreads();  // the tiles are whole before anyone reads them
        for (int i = 0; i < TILE; ++i) sum += tile_a[y][i] * tile_b[i][x];
        __syncthreads();  // everyone has read them before they are overwritten
    }
    if (row < m && col < n) c[row * n + col] = sum;
}

#define CHECK(call) check((call), __LINE__)

void check(cudaError_t status, int line) {
    if (status == cudaSuccess) return;
    fprintf(stderr, "line %d: %s\n", line, cudaGetErrorName(status));
    exit(1);
}

void multiply(const float* a, const float* b, float* c, int m, int n, int k) {
    float *d_a, *d_b, *d_c;
    CHECK(cudaMalloc(&d_a, sizeof(float) * m * k));
    CHECK(cudaMalloc(&d_b, sizeof(float) * k * n));
    CHECK(cudaMalloc(&d_c, sizeof(float) * m * n));
    CHECK(cudaMemcpy(d_a, a, sizeof(float) * m * k, cudaMemcpyHostToDevice));
    CHECK(cudaMemcpy(d_b, b, sizeof(float) * k * n, cudaMemcpyHostToDevice));

    const dim3 block(TILE, TILE);
    const dim3 grid((n + TILE - 1) / TILE, (m + TILE - 1) / TILE);
    matmul<<<grid, block>>>(d_a, d_b, d_c, m, n, k);
    CHECK(cudaGetLastError());

    CHECK(cudaMemcpy(c, d_c, sizeof(float) * m * n, cudaMemcpyDeviceToHost));
    CHECK(cudaFree(d_a));
    CHECK(cudaFree(d_b));
    CHECK(cudaFree(d_c));
}

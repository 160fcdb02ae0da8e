// A 16x16-tiled product of two SIZE x SIZE matrices. tiled.cl is the same kernel in OpenCL.
#include <cstdio>
#include <vector>

#ifndef SIZE
#define SIZE 256
#endif

constexpr int tile = 16;

__global__ void matmul(const float* a, const float* b, float* c, int n) {
    __shared__ float a_tile[tile][tile];
    __shared__ float b_tile[tile][tile];
    const int x = threadIdx.x;
    const int y = threadIdx.y;
    const int col = blockIdx.x * tile + x;
    const int row = blockIdx.y * tile + y;
    float sum = 0;
    for (int start = 0; start < n; start += tile) {
        a_tile[y][x] = a[row * n + start + x];
        b_tile[y][x] = b[(start + y) * n + col];
        __syncthreads();
        for (int i = 0; i < tile; ++i) sum += a_tile[y][i] * b_tile[i][x];
        __syncthreads();
    }
    c[row * n + col] = sum;
}

int main() {
    constexpr size_t cells = size_t{SIZE} * SIZE;
    constexpr size_t bytes = cells * sizeof(float);
    const std::vector<float> a(cells, 1);
    const std::vector<float> b(cells, 2);
    std::vector<float> c(cells);
    float *d_a, *d_b, *d_c;
    cudaMalloc(&d_a, bytes);
    cudaMalloc(&d_b, bytes);
    cudaMalloc(&d_c, bytes);
    cudaMemcpy(d_a, a.data(), bytes, cudaMemcpyHostToDevice);
    cudaMemcpy(d_b, b.data(), bytes, cudaMemcpyHostToDevice);
    matmul<<<dim3(SIZE / tile, SIZE / tile), dim3(tile, tile)>>>(d_a, d_b, d_c, SIZE);
    cudaMemcpy(c.data(), d_c, bytes, cudaMemcpyDeviceToHost);
    for (size_t i = 0; i < cells; ++i) std::printf("c[%zu] = %g\n", i, c[i]);
    cudaFree(d_a);
    cudaFree(d_b);
    cudaFree(d_c);
    return cudaGetLastError() == cudaSuccess ? 0 : 1;
}

// A warp converts a tile of bytes to halves, and multiplies it. It needs no __syncwarp in between:
// the load of a fragment waits for all the lanes.
#include <mma.h>

#include <cstdio>

using namespace nvcuda;

__global__ void multiply(const signed char* a, const half* b, float* c) {
    __shared__ __align__(32) half converted[256];
    for (int i = threadIdx.x; i < 256; i += 32) converted[i] = __int2half_rn(a[i]);
    wmma::fragment<wmma::matrix_a, 16, 16, 16, half, wmma::row_major> left;
    wmma::fragment<wmma::matrix_b, 16, 16, 16, half, wmma::row_major> right;
    wmma::fragment<wmma::accumulator, 16, 16, 16, float> sums;
    wmma::fill_fragment(sums, 0.0f);
    wmma::load_matrix_sync(left, converted, 16);
    wmma::load_matrix_sync(right, b, 16);
    wmma::mma_sync(sums, left, right, sums);
    wmma::store_matrix_sync(c, sums, 16, wmma::mem_row_major);
}

int main() {
    signed char h_a[256];
    half h_b[256];
    float h_c[256];
    for (int i = 0; i < 256; ++i) {
        h_a[i] = i % 9 - 4;
        h_b[i] = __int2half_rn(i % 7);
    }
    signed char* a;
    half* b;
    float* c;
    cudaMalloc(&a, sizeof h_a);
    cudaMalloc(&b, sizeof h_b);
    cudaMalloc(&c, sizeof h_c);
    cudaMemcpy(a, h_a, sizeof h_a, cudaMemcpyHostToDevice);
    cudaMemcpy(b, h_b, sizeof h_b, cudaMemcpyHostToDevice);
    multiply<<<1, 32>>>(a, b, c);
    std::puts(cudaGetErrorName(cudaMemcpy(h_c, c, sizeof h_c, cudaMemcpyDeviceToHost)));
    for (int i = 0; i < 8; ++i) std::printf("%g ", h_c[i * 33]);
    std::printf("\n");
    cudaFree(a);
    cudaFree(b);
    cudaFree(c);
}

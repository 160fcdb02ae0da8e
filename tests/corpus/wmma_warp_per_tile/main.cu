// One warp for each 16x16 tile of d. a is stored by rows, and b by columns.
#include <mma.h>

#include <cstdio>

using namespace nvcuda;

__global__ void gemm(const half* a, const half* b, float* d, int m, int n, int k) {
    const int lda = k, ldb = k, ldd = n;
    const int row = (blockIdx.x * blockDim.x + threadIdx.x) / warpSize * 16;
    const int col = (blockIdx.y * blockDim.y + threadIdx.y) * 16;
    if (row >= m || col >= n) return;
    wmma::fragment<wmma::matrix_a, 16, 16, 16, half, wmma::row_major> left;
    wmma::fragment<wmma::matrix_b, 16, 16, 16, half, wmma::col_major> right;
    wmma::fragment<wmma::accumulator, 16, 16, 16, float> sums;
    wmma::fill_fragment(sums, 0.0f);
    for (int p = 0; p < k; p += 16) {
        wmma::load_matrix_sync(left, a + row * lda + p, lda);
        wmma::load_matrix_sync(right, b + col * ldb + p, ldb);
        wmma::mma_sync(sums, left, right, sums);
    }
    wmma::store_matrix_sync(d + row * ldd + col, sums, ldd, wmma::mem_row_major);
}

int main() {
    constexpr int m = 32, n = 48, k = 64;
    half *a, *b;
    float* d;
    cudaMallocManaged(&a, m * k * sizeof(half));
    cudaMallocManaged(&b, k * n * sizeof(half));
    cudaMallocManaged(&d, m * n * sizeof(float));
    for (int i = 0; i < m * k; ++i) a[i] = __int2half_rn(i * 7 % 11 % 3);
    for (int i = 0; i < k * n; ++i) b[i] = __int2half_rn(i * 5 % 13 % 3);
    gemm<<<1, dim3(128, 4)>>>(a, b, d, m, n, k);
    cudaDeviceSynchronize();
    for (int i = 0; i < 8; ++i) std::printf("%g ", d[i * 211]);
    std::printf("\n");
    cudaFree(a);
    cudaFree(b);
    cudaFree(d);
}

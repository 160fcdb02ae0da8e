/* Multiplies a 6x10 window of one big array by a 10x5 window of another, BLAS style. */
#include <stdio.h>
#include <stdlib.h>

__global__ void gemm(int m, int n, int k, const double* A, int lda, const double* B, int ldb,
                     double* C, int ldc) {
    const int i = threadIdx.y, j = threadIdx.x;
    if (i < m && j < n) {
        double t = 0.0;
        for (int l = 0; l < k; ++l) t += A[i * lda + l] * B[l * ldb + j];
        C[i * ldc + j] = t;
    }
}

int main(void) {
    const int big = 24;
    const size_t bytes = sizeof(double) * big * big;
    double *h = (double*)malloc(bytes), *A, *B, *C;
    for (int i = 0; i < big * big; ++i) h[i] = i % 11;
    cudaMalloc(&A, bytes);
    cudaMalloc(&B, bytes);
    cudaMalloc(&C, bytes);
    cudaMemcpy(A, h, bytes, cudaMemcpyHostToDevice);
    cudaMemcpy(B, A, bytes, cudaMemcpyDeviceToDevice);
    cudaMemset(C, 0, bytes);
    gemm<<<1, dim3(8, 8)>>>(6, 5, 10, A + 2 * big + 3, big, B + 7 * big + 1, big, C + big + 1, big);
    cudaMemcpy(h, C, bytes, cudaMemcpyDeviceToHost);
    for (int i = 0; i < 8; ++i) {
        for (int j = 0; j < 7; ++j) printf("%5.0f", h[i * big + j]);
        puts("");
    }
    cudaFree(A);
    cudaFree(B);
    cudaFree(C);
    free(h);
    return EXIT_SUCCESS;
}

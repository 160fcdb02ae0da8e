#include <stdio.h>

constexpr int M = 6, N = 10, K = 100, SLICE = 32;

__global__ void partial_products(const float* A, const float* B, float* C) {
    const int begin = blockIdx.x * SLICE;
    const int end = min(begin + SLICE, K);
    float part = 0;
    for (int k = begin; k < end; ++k) part += A[threadIdx.y * K + k] * B[k * N + threadIdx.x];
    atomicAdd(&C[threadIdx.y * N + threadIdx.x], part);
}

int main() {
    static float A[M * K], B[K * N], C[M * N];
    for (int i = 0; i < M * K; ++i) A[i] = i % 3;
    for (int i = 0; i < K * N; ++i) B[i] = i % 7;
    float *dA, *dB, *dC;
    cudaMalloc(&dA, sizeof(A));
    cudaMalloc(&dB, sizeof(B));
    cudaMalloc(&dC, sizeof(C));
    cudaMemcpy(dA, A, sizeof(A), cudaMemcpyDefault);
    cudaMemcpy(dB, B, sizeof(B), cudaMemcpyDefault);
    cudaMemset(dC, 0, sizeof(C));
    partial_products<<<(K + SLICE - 1) / SLICE, dim3(N, M)>>>(dA, dB, dC);
    cudaMemcpy(C, dC, sizeof(C), cudaMemcpyDefault);
    for (int i = 0; i < M; ++i) printf("%g %g %g\n", C[i * N], C[i * N + 4], C[i * N + 9]);
    cudaFree(dA);
    cudaFree(dB);
    cudaFree(dC);
}

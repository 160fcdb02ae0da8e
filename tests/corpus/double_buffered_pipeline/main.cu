#include <cuda_pipeline.h>
#include <stdio.h>
constexpr int T = 8, N = 32;

__global__ void gemm(const float* A, const float* B, float* C) {
    __shared__ float a[2][T][T], b[2][T][T];
    const int x = threadIdx.x, y = threadIdx.y, row = blockIdx.y * T + y, col = blockIdx.x * T + x;
    auto fetch = [&](int step) {
        __pipeline_memcpy_async(&a[step & 1][y][x], &A[row * N + step * T + x], sizeof(float));
        __pipeline_memcpy_async(&b[step & 1][y][x], &B[(step * T + y) * N + col], sizeof(float));
        __pipeline_commit();
    };
    float sum = 0;
    fetch(0);
    for (int step = 0; step < N / T; ++step) {
        __pipeline_wait_prior(0);
        __syncthreads();
        if (step + 1 < N / T) fetch(step + 1);
        for (int i = 0; i < T; ++i) sum += a[step & 1][y][i] * b[step & 1][i][x];
    }
    C[row * N + col] = sum;
}

int main() {
    float *A, *B, *C;
    cudaMallocManaged(&A, N * N * sizeof(float));
    cudaMallocManaged(&B, N * N * sizeof(float));
    cudaMallocManaged(&C, N * N * sizeof(float));
    for (int i = 0; i < N * N; ++i) {
        A[i] = i % 7;
        B[i] = i % 3;
    }
    gemm<<<dim3(N / T, N / T), dim3(T, T)>>>(A, B, C);
    // NOLINTNEXTLINE(modernize-use-nullptr): written as C programmers do.
    cudaStreamSynchronize(0);
    printf("%g %g %g\n", C[0], C[N + 7], C[N * N - 1]);
    cudaFree(A);
    cudaFree(B);
    cudaFree(C);
}

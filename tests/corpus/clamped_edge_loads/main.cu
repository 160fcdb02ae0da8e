// Threads beyond the edge load the nearest real row or column, and store nothing.
#include <stdio.h>
const int TS = 8;

__global__ void mm(const float* A, const float* B, float* C, int M, int N, int K) {
    __shared__ float sA[TS][TS], sB[TS][TS];
    const int x = threadIdx.x, y = threadIdx.y;
    const int row = blockIdx.y * TS + y, col = blockIdx.x * TS + x;
    float acc = 0;
    for (int t = 0; t < K; t += TS) {
        sA[y][x] = A[min(row, M - 1) * K + min(t + x, K - 1)];
        sB[y][x] = B[min(t + y, K - 1) * N + min(col, N - 1)];
        __syncthreads();
        const int terms = min(TS, K - t);
        for (int i = 0; i < terms; i++) acc += sA[y][i] * sB[i][x];
        __syncthreads();
    }
    if (row < M && col < N) C[row * N + col] = acc;
}

int main() {
    const int M = 11, N = 18, K = 21;
    float A[M * K], B[K * N], C[M * N], *dA, *dB, *dC;
    for (int i = 0; i < M * K; i++) A[i] = i % 5;
    for (int i = 0; i < K * N; i++) B[i] = i % 7;
    cudaMalloc(&dA, sizeof A);
    cudaMalloc(&dB, sizeof B);
    cudaMalloc(&dC, sizeof C);
    cudaMemcpy(dA, A, sizeof A, cudaMemcpyHostToDevice);
    cudaMemcpy(dB, B, sizeof B, cudaMemcpyHostToDevice);
    const dim3 grid(ceil(N / (float)TS), ceil(M / (float)TS));
    mm<<<grid, dim3(TS, TS)>>>(dA, dB, dC, M, N, K);
    cudaMemcpyAsync(C, dC, sizeof C, cudaMemcpyDeviceToHost);
    cudaDeviceSynchronize();
    for (int i = 0; i < M; i++) printf("%g ", C[i * N + N - 1 - i]);
    printf("\n");
    cudaFree(dA);
    cudaFree(dB);
    cudaFree(dC);
}

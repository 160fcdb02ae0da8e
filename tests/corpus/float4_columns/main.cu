#include <stdio.h>

// Each thread makes four neighbouring cells of a row.
__global__ void mm4(const float* A, const float* B, float* C, int K, int N) {
    int row = blockIdx.x;
    int col = threadIdx.x * 4;
    float4 sum = make_float4(0, 0, 0, 0);
    for (int k = 0; k < K; k++) {
        float a = A[row * K + k];
        float4 b = *reinterpret_cast<const float4*>(&B[k * N + col]);
        sum.x += a * b.x;
        sum.y += a * b.y;
        sum.z += a * b.z;
        sum.w += a * b.w;
    }
    reinterpret_cast<float4*>(C)[(row * N + col) / 4] = sum;
}

int main() {
    const int M = 10, K = 15, N = 24;
    float A[M * K], B[K * N], C[M * N];
    for (int i = 0; i < M * K; i++) A[i] = i % 4;
    for (int i = 0; i < K * N; i++) B[i] = 1;
    // one allocation, carved into three
    float* pool;
    cudaMalloc(&pool, sizeof(A) + sizeof(B) + sizeof(C));
    float *dB = pool, *dC = dB + K * N, *dA = dC + M * N;
    cudaMemcpy(dA, A, sizeof(A), cudaMemcpyHostToDevice);
    cudaMemcpy(dB, B, sizeof(B), cudaMemcpyHostToDevice);
    mm4<<<M, N / 4>>>(dA, dB, dC, K, N);
    cudaMemcpy(C, dC, sizeof(C), cudaMemcpyDeviceToHost);
    for (int r = 0; r < M; r++) printf("%g ", C[r * N + 2 * r]);
    printf("\n");
    cudaFree(pool);
    return 0;
}

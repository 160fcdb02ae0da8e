#include <cstdio>
#include <cstdlib>
#define CEIL_DIV(x, y) (((x) + (y)-1) / (y))

template <int BM, int BN, int BK, int TM, int TN>
__global__ void __launch_bounds__(BM* BN / (TM * TN))
    sgemm(int M, int N, int K, const float* A, const float* B, float* C) {
    __shared__ float As[BK][BM], Bs[BK][BN];
    const int tr = threadIdx.x / (BN / TN) * TM, tc = threadIdx.x % (BN / TN) * TN;
    const int r0 = blockIdx.y * BM, c0 = blockIdx.x * BN;
    float acc[TM][TN] = {};
    for (int k0 = 0; k0 < K; k0 += BK) {
        for (int e = threadIdx.x; e < BM * BK; e += blockDim.x) {
            const int r = r0 + e / BK, k = k0 + e % BK;
            As[e % BK][e / BK] = r < M && k < K ? A[r * K + k] : 0.f;
        }
        for (int e = threadIdx.x; e < BK * BN; e += blockDim.x) {
            const int k = k0 + e / BN, c = c0 + e % BN;
            Bs[e / BN][e % BN] = k < K && c < N ? B[k * N + c] : 0.f;
        }
        __syncthreads();
#pragma unroll
        for (int k = 0; k < BK; ++k)
            for (int i = 0; i < TM; ++i)
                for (int j = 0; j < TN; ++j) acc[i][j] += As[k][tr + i] * Bs[k][tc + j];
        __syncthreads();
    }
    for (int i = 0; i < TM; ++i)
        for (int j = 0; j < TN; ++j)
            if (r0 + tr + i < M && c0 + tc + j < N) C[(r0 + tr + i) * N + c0 + tc + j] = acc[i][j];
}

int main() {
    const int M = 45, N = 38, K = 27;
    float *A, *B, *C;
    cudaMallocManaged(&A, sizeof(float) * M * K);
    cudaMallocManaged(&B, sizeof(float) * K * N);
    cudaMallocManaged(&C, sizeof(float) * M * N);
    for (int i = 0; i < M * K; ++i) A[i] = 1.f;
    for (int i = 0; i < K * N; ++i) B[i] = 2.f;
    dim3 grid(CEIL_DIV(N, 32), CEIL_DIV(M, 32));
    sgemm<32, 32, 8, 4, 4><<<grid, 64>>>(M, N, K, A, B, C);
    cudaDeviceSynchronize();
    int wrong = 0;
    for (int i = 0; i < M * N; ++i) wrong += C[i] != 2.f * K;
    printf("%d wrong cells\n", wrong);
    cudaFree(A);
    cudaFree(B);
    cudaFree(C);
}

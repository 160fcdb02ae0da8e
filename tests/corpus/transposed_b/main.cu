// Scores of 9 queries against 14 keys: S = Q * K^T
#include <cstdio>
#include "cuda_runtime.h"
#include "device_launch_parameters.h"

const int QUERIES = 9, KEYS = 14, DIM = 20;

__global__ void scores(const float* __restrict__ Q, const float* __restrict__ K, float* S) {
    int q = blockIdx.y * blockDim.y + threadIdx.y;
    int key = blockIdx.x * blockDim.x + threadIdx.x;
    if (q < QUERIES && key < KEYS) {
        float s = 0.0f;
        for (int d = 0; d < DIM; ++d) s += __ldg(&Q[q * DIM + d]) * __ldg(&K[key * DIM + d]);
        S[q * KEYS + key] = s;
    }
}

int main() {
    float Q[QUERIES][DIM], K[KEYS][DIM], S[QUERIES][KEYS];
    for (int d = 0; d < DIM; d++) {
        for (int i = 0; i < QUERIES; i++) Q[i][d] = (i + 2 * d) % 5;
        for (int i = 0; i < KEYS; i++) K[i][d] = (3 * i + d) % 7 - 3;
    }
    // NOLINTNEXTLINE(modernize-use-nullptr): written as C programmers do.
    float *dev_Q = 0, *dev_K = 0, *dev_S = 0;
    cudaMalloc((void**)&dev_Q, sizeof(Q));
    cudaMalloc((void**)&dev_K, sizeof(K));
    cudaMalloc((void**)&dev_S, sizeof(S));
    cudaMemcpy(dev_Q, Q, sizeof(Q), cudaMemcpyHostToDevice);
    cudaMemcpy(dev_K, K, sizeof(K), cudaMemcpyHostToDevice);
    scores<<<dim3(2, 2), dim3(8, 8)>>>(dev_Q, dev_K, dev_S);
    cudaMemcpy(S, dev_S, sizeof(S), cudaMemcpyDeviceToHost);
    for (int i = 0; i < QUERIES; i += 4) {
        for (int j = 0; j < KEYS; j++) printf("%g ", S[i][j]);
        printf("\n");
    }
    cudaFree(dev_Q);
    cudaFree(dev_K);
    cudaFree(dev_S);
    cudaDeviceReset();
    return 0;
}

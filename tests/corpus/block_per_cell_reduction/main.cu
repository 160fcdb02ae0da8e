#include <stdio.h>
#define LEN 64

// One block for each cell, one thread for each term.
__global__ void cell(const float* a, const float* b, float* c, int inner) {
    __shared__ float terms[LEN];
    int t = threadIdx.x, row = blockIdx.y, col = blockIdx.x;
    terms[t] = t < inner ? a[row * inner + t] * b[t * gridDim.x + col] : 0;
    __syncthreads();
    if (t < 32) {
        for (int step = 32; step >= 1; step /= 2) {
            if (t < step) terms[t] += terms[t + step];
            __syncwarp();
        }
    }
    if (t == 0) c[row * gridDim.x + col] = terms[0];
}

int main() {
    const int m = 5, inner = 50, n = 6;
    float a[m * inner], b[inner * n], c[m * n], *da, *db, *dc;
    for (int i = 0; i < m * inner; i++) a[i] = i % 8;
    for (int i = 0; i < inner * n; i++) b[i] = i % 5;
    cudaMalloc(&da, sizeof a);
    cudaMalloc(&db, sizeof b);
    cudaMalloc(&dc, sizeof c);
    cudaMemcpy(da, a, sizeof a, cudaMemcpyHostToDevice);
    cudaMemcpy(db, b, sizeof b, cudaMemcpyHostToDevice);
    cell<<<dim3(n, m), LEN>>>(da, db, dc, inner);
    cudaMemcpy(c, dc, sizeof c, cudaMemcpyDeviceToHost);
    for (int i = 0; i < m * n; i++) printf("%g%c", c[i], (i + 1) % n ? ' ' : '\n');
    cudaFree(da);
    cudaFree(db);
    cudaFree(dc);
}

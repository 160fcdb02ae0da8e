#include <stdint.h>
#include <stdio.h>

__global__ void qgemm(const int8_t* a, const int8_t* b, float* c, float scale, int n, int k) {
    int row = blockIdx.x, col = threadIdx.x;
    int32_t acc = 0;
    for (int i = 0; i < k; i++) acc += (int32_t)a[row * k + i] * b[i * n + col];
    c[row * n + col] = scale * acc;
}

int main() {
    const int m = 6, n = 11, k = 30;
    int8_t a[m * k], b[k * n], *da, *db;
    float c[m * n], *dc;
    for (int i = 0; i < m * k; i++) a[i] = (i * 37) % 255 - 127;
    for (int i = 0; i < k * n; i++) b[i] = (i * 91) % 255 - 127;
    cudaMalloc(&da, sizeof a);
    cudaMalloc(&db, sizeof b);
    cudaMalloc(&dc, sizeof c);
    cudaMemcpy(da, a, sizeof a, cudaMemcpyHostToDevice);
    cudaMemcpy(db, b, sizeof b, cudaMemcpyHostToDevice);
    qgemm<<<m, n>>>(da, db, dc, 1.0f / 64, n, k);
    cudaMemcpy(c, dc, sizeof c, cudaMemcpyDeviceToHost);
    for (int i = 0; i < m; i++) printf("%.4f\n", c[i * n + i]);
    cudaFree(da);
    cudaFree(db);
    cudaFree(dc);
}

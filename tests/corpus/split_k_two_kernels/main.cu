#include <stdio.h>
#define ROWS 7
#define COLS 9
#define DEPTH 50
#define PARTS 4

// part p takes every PARTS-th term, starting at p
__global__ void multiplyParts(float* a, float* b, float* parts) {
    int p = blockIdx.x, row = threadIdx.y, col = threadIdx.x;
    float s = 0;
    for (int k = p; k < DEPTH; k += PARTS) s += a[row * DEPTH + k] * b[k * COLS + col];
    parts[(p * ROWS + row) * COLS + col] = s;
}

__global__ void addParts(float* parts, float* c) {
    float s = 0;
    for (int p = 0; p < PARTS; p++) s += parts[p * ROWS * COLS + threadIdx.x];
    c[threadIdx.x] = s;
}

int main() {
    float a[ROWS * DEPTH], b[DEPTH * COLS], c[ROWS * COLS];
    for (int i = 0; i < ROWS * DEPTH; i++) a[i] = i % 6;
    for (int i = 0; i < DEPTH * COLS; i++) b[i] = i % 4 - 1;
    float *da, *db, *dc, *dparts;
    cudaMalloc(&da, sizeof(a));
    cudaMalloc(&db, sizeof(b));
    cudaMalloc(&dc, sizeof(c));
    cudaMalloc(&dparts, PARTS * sizeof(c));
    cudaMemcpy(da, a, sizeof(a), cudaMemcpyHostToDevice);
    cudaMemcpy(db, b, sizeof(b), cudaMemcpyHostToDevice);
    multiplyParts<<<PARTS, dim3(COLS, ROWS)>>>(da, db, dparts);
    addParts<<<1, ROWS * COLS>>>(dparts, dc);
    cudaMemcpy(c, dc, sizeof(c), cudaMemcpyDeviceToHost);
    cudaFree(dparts);
    for (int i = 0; i < ROWS * COLS; i += 8) printf("c[%d] = %.0f\n", i, c[i]);
    cudaFree(da);
    cudaFree(db);
    cudaFree(dc);
}

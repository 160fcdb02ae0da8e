#include <stdio.h>
#define M 11
#define K 13
#define N 7

__global__ void mul(float* a, size_t pa, float* b, size_t pb, float* c, size_t pc) {
    int r = blockIdx.y * blockDim.y + threadIdx.y;
    int col = blockIdx.x * blockDim.x + threadIdx.x;
    if (r >= M || col >= N) return;
    float* rowA = (float*)((char*)a + r * pa);
    float acc = 0;
    for (int i = 0; i < K; i++) {
        float* rowB = (float*)((char*)b + i * pb);
        acc += rowA[i] * rowB[col];
    }
    ((float*)((char*)c + r * pc))[col] = acc;
}

float A[M][K], B[K][N], C[M][N];

int main() {
    for (int i = 0; i < K; i++) {
        for (int r = 0; r < M; r++) A[r][i] = r - i;
        for (int c = 0; c < N; c++) B[i][c] = (i * c) % 4;
    }
    float *a, *b, *c;
    size_t pa, pb, pc;
    cudaMallocPitch(&a, &pa, K * sizeof(float), M);
    cudaMallocPitch(&b, &pb, N * sizeof(float), K);
    cudaMallocPitch(&c, &pc, N * sizeof(float), M);
    cudaMemcpy2D(a, pa, A, K * sizeof(float), K * sizeof(float), M, cudaMemcpyHostToDevice);
    cudaMemcpy2D(b, pb, B, N * sizeof(float), N * sizeof(float), K, cudaMemcpyHostToDevice);
    mul<<<dim3(1, 2), dim3(8, 8)>>>(a, pa, b, pb, c, pc);
    cudaMemcpy2D(C, N * sizeof(float), c, pc, N * sizeof(float), M, cudaMemcpyDeviceToHost);
    for (int r = 0; r < M; r += 5) printf("row %d: %g %g %g\n", r, C[r][1], C[r][3], C[r][N - 1]);
    cudaFree(a);
    cudaFree(b);
    cudaFree(c);
}

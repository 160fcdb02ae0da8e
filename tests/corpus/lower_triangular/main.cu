// L is lower triangular, so row i of L*B needs only the first i + 1 terms.
#include <stdio.h>
#define N 14

__global__ void trmm(float L[N][N], float B[N][N], float C[N][N]) {
    int i = threadIdx.y, j = threadIdx.x;
    float s = 0;
    for (int k = 0; k <= i; k++) s += L[i][k] * B[k][j];
    C[i][j] = s;
}

int main() {
    float L[N][N], B[N][N], C[N][N];
    for (int i = 0; i < N; i++)
        for (int j = 0; j < N; j++) {
            L[i][j] = j <= i ? 1 + (i + j) % 3 : 0;
            B[i][j] = (i * 2 + j) % 5;
        }
    float(*dL)[N], (*dB)[N], (*dC)[N];
    cudaMalloc((void**)&dL, sizeof(L));
    cudaMalloc((void**)&dB, sizeof(B));
    cudaMalloc((void**)&dC, sizeof(C));
    cudaMemcpy(dL, L, sizeof(L), cudaMemcpyHostToDevice);
    cudaMemcpy(dB, B, sizeof(B), cudaMemcpyHostToDevice);
    trmm<<<1, dim3(N, N)>>>(dL, dB, dC);
    cudaMemcpy(C, dC, sizeof(C), cudaMemcpyDeviceToHost);
    for (int i = 0; i < N; i++) printf("%g ", C[i][N - 1 - i]);
    printf("\n");
    cudaFree(dL);
    cudaFree(dB);
    cudaFree(dC);
}

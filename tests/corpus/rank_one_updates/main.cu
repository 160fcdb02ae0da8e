// C is built up as a sum of outer products, one launch for each k.
#include <stdio.h>
enum { M = 6, N = 8, K = 5 };

__device__ float A[M][K], B[K][N], C[M][N];

__global__ void fill() {
    int t = threadIdx.x;
    if (t < M * K) A[t / K][t % K] = t % 4;
    if (t < K * N) B[t / N][t % N] = t % 3 + 0.5f;
}

__global__ void update(int k) {
    C[threadIdx.y][threadIdx.x] += A[threadIdx.y][k] * B[k][threadIdx.x];
}

__global__ void show() {
    for (int i = 0; i < M; i++) printf("row %d: %.1f ... %.1f\n", i, C[i][0], C[i][N - 1]);
}

int main() {
    fill<<<1, 64>>>();
    for (int k = 0; k < K; k++) update<<<1, dim3(N, M)>>>(k);
    show<<<1, 1>>>();
    float host[M][N];
    cudaMemcpyFromSymbol(host, C, sizeof host);
    printf("on the host: %.1f\n", host[2][3]);
}

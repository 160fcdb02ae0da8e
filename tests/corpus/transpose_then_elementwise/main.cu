#include <stdio.h>
#define TILE 16

__global__ void transpose(const int* in, int* out, int h, int w) {
    __shared__ int tile[TILE][TILE + 1];
    int x = blockIdx.x * TILE + threadIdx.x, y = blockIdx.y * TILE + threadIdx.y;
    if (x < w && y < h) tile[threadIdx.y][threadIdx.x] = in[y * w + x];
    __syncthreads();
    x = blockIdx.y * TILE + threadIdx.x;
    y = blockIdx.x * TILE + threadIdx.y;
    if (x < h && y < w) out[y * h + x] = tile[threadIdx.x][threadIdx.y];
}

__global__ void hadamard(const int* a, const int* b, int* c, int count) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < count) c[i] = a[i] * b[i];
}

int main() {
    const int n = 20;
    int host[n * n], *a, *t, *c;
    for (int i = 0; i < n * n; i++) host[i] = i % 13;
    cudaMalloc(&a, sizeof host);
    cudaMalloc(&t, sizeof host);
    cudaMalloc(&c, sizeof host);
    cudaMemcpy(a, host, sizeof host, cudaMemcpyHostToDevice);
    transpose<<<dim3(2, 2), dim3(TILE, TILE)>>>(a, t, n, n);
    hadamard<<<(n * n + 127) / 128, 128>>>(a, t, c, n * n);
    cudaMemcpy(host, c, sizeof host, cudaMemcpyDeviceToHost);
    for (int i = 0; i < n; i++) printf("%d ", host[17 * n + i]);
    printf("\n");
    cudaFree(a);
    cudaFree(t);
    cudaFree(c);
}

// Asks for a second card and a huge workspace, and does without when it cannot have them.
#include <stdio.h>

__global__ void product(const int* a, const int* b, int* c, int n) {
    int i = blockIdx.y * blockDim.y + threadIdx.y, j = blockIdx.x * blockDim.x + threadIdx.x;
    if (i >= n || j >= n) return;
    c[i * n + j] = 0;
    for (int k = 0; k < n; k++) c[i * n + j] += a[i * n + k] * b[k * n + j];
}

int main() {
    if (cudaSetDevice(7) != cudaSuccess) {
        printf("no card 7 (%s), using card 0\n", cudaGetErrorName(cudaGetLastError()));
        cudaSetDevice(0);
    }
    void* workspace = nullptr;
    cudaError_t status = cudaMalloc(&workspace, (size_t)1 << 42);
    if (status == cudaErrorMemoryAllocation) {
        printf("no workspace: %s\n", cudaGetErrorString(status));
        cudaGetLastError();
    }
    const int n = 10;
    int a[n * n], b[n * n], c[n * n], *da, *db, *dc;
    for (int i = 0; i < n * n; i++) {
        a[i] = i % 9;
        b[i] = i % 4;
    }
    cudaMalloc(&da, sizeof a);
    cudaMalloc(&db, sizeof b);
    cudaMalloc(&dc, sizeof c);
    cudaMemcpy(da, a, sizeof a, cudaMemcpyHostToDevice);
    cudaMemcpy(db, b, sizeof b, cudaMemcpyHostToDevice);
    cudaDeviceProp prop;
    cudaGetDeviceProperties(&prop, 0);
    int side = 64;
    while (side * side > prop.maxThreadsPerBlock) side /= 2;
    product<<<1, dim3(side, side)>>>(da, db, dc, n);
    cudaMemcpy(c, dc, sizeof c, cudaMemcpyDeviceToHost);
    printf("block %d x %d: c[0] = %d, c[99] = %d\n", side, side, c[0], c[99]);
    cudaFree(da);
    cudaFree(db);
    cudaFree(dc);
    cudaFree(workspace);
}

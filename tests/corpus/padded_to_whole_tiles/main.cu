// The host pads the matrices with zeros, so the kernel needs no guards.
#include <cstdio>
#include <cstdlib>
#define BS 16

__global__ void matmul(float* A, float* B, float* C, int wA, int wB) {
    int aBegin = wA * BS * blockIdx.y, aEnd = aBegin + wA - 1;
    int bBegin = BS * blockIdx.x, bStep = BS * wB;
    int tx = threadIdx.x, ty = threadIdx.y;
    float Csub = 0;
    for (int a = aBegin, b = bBegin; a <= aEnd; a += BS, b += bStep) {
        __shared__ float As[BS][BS];
        __shared__ float Bs[BS][BS];
        As[ty][tx] = A[a + wA * ty + tx];
        Bs[ty][tx] = B[b + wB * ty + tx];
        __syncthreads();
        for (int k = 0; k < BS; ++k) Csub += As[ty][k] * Bs[k][tx];
        __syncthreads();
    }
    C[wB * BS * blockIdx.y + BS * blockIdx.x + wB * ty + tx] = Csub;
}

int roundUp(int v) {
    return (v + BS - 1) / BS * BS;
}

float* padded(int h, int w, float value) {
    size_t bytes = roundUp(h) * roundUp(w) * sizeof(float);
    float *host = (float*)calloc(1, bytes), *dev;
    for (int y = 0; y < h; y++)
        for (int x = 0; x < w; x++) host[y * roundUp(w) + x] = value;
    cudaMalloc(&dev, bytes);
    cudaMemcpy(dev, host, bytes, cudaMemcpyHostToDevice);
    free(host);
    return dev;
}

int main() {
    int m = 20, k = 40, n = 27;
    float *A = padded(m, k, 1), *B = padded(k, n, 0.5f), *C = padded(m, n, 0), corner;
    matmul<<<dim3(roundUp(n) / BS, roundUp(m) / BS), dim3(BS, BS)>>>(A, B, C, roundUp(k),
                                                                     roundUp(n));
    cudaMemcpy(&corner, C + (m - 1) * roundUp(n) + n - 1, sizeof(float), cudaMemcpyDeviceToHost);
    printf("corner = %g\n", corner);
    cudaFree(A);
    cudaFree(B);
    cudaFree(C);
}

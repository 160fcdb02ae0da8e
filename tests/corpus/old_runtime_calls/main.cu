/* Written for CUDA 3. */
#include <cuda.h>
#include <stdio.h>

#define WIDTH 16

__global__ void MatrixMul(int* M, int* N, int* P) {
    int tx = threadIdx.x, ty = threadIdx.y, k;
    int sum = 0;
    for (k = 0; k < WIDTH; k++) sum += M[__mul24(ty, WIDTH) + k] * N[__mul24(k, WIDTH) + tx];
    P[ty * WIDTH + tx] = sum;
}

int main(void) {
    int M[WIDTH * WIDTH], N[WIDTH * WIDTH], P[WIDTH * WIDTH];
    int *Md, *Nd, *Pd, i, size = WIDTH * WIDTH * sizeof(int);
    cudaEvent_t start, stop;
    float ms;
    for (i = 0; i < WIDTH * WIDTH; i++) {
        M[i] = 2000 + i;
        N[i] = 3001 - i;
    }
    cudaMalloc((void**)&Md, size);
    cudaMalloc((void**)&Nd, size);
    cudaMalloc((void**)&Pd, size);
    cudaMemcpy(Md, M, size, cudaMemcpyHostToDevice);
    cudaMemcpy(Nd, N, size, cudaMemcpyHostToDevice);
    cudaEventCreate(&start);
    cudaEventCreate(&stop);
    // NOLINTNEXTLINE(modernize-use-nullptr): written as C programmers do.
    cudaEventRecord(start, 0);
    MatrixMul<<<1, dim3(WIDTH, WIDTH)>>>(Md, Nd, Pd);
    // NOLINTNEXTLINE(modernize-use-nullptr): written as C programmers do.
    cudaEventRecord(stop, 0);
    cudaThreadSynchronize();
    cudaEventElapsedTime(&ms, start, stop);
    cudaMemcpy(P, Pd, size, cudaMemcpyDeviceToHost);
    printf("%d %d, timed: %s\n", P[0], P[WIDTH * WIDTH - 1], ms > 0 ? "yes" : "no");
    cudaFree(Md);
    cudaFree(Nd);
    cudaFree(Pd);
    cudaThreadExit();
    return 0;
}

// A dot product in one launch: the block that finishes last adds up the partial sums.
#include <stdio.h>
#define THREADS 64
#define BLOCKS 5

__device__ unsigned int finished = 0;

__global__ void dot(const float* x, const float* y, volatile float* partial, float* result, int n) {
    __shared__ float cache[THREADS];
    __shared__ bool last;
    float v = 0;
    for (int i = blockIdx.x * THREADS + threadIdx.x; i < n; i += BLOCKS * THREADS) v += x[i] * y[i];
    cache[threadIdx.x] = v;
    __syncthreads();
    for (int half = THREADS / 2; half > 0; half >>= 1) {
        if (threadIdx.x < half) cache[threadIdx.x] += cache[threadIdx.x + half];
        __syncthreads();
    }
    if (threadIdx.x == 0) {
        partial[blockIdx.x] = cache[0];
        __threadfence();
        last = atomicInc(&finished, BLOCKS) == BLOCKS - 1;
    }
    __syncthreads();
    if (last && threadIdx.x == 0) {
        __threadfence();
        float total = 0;
        for (int b = 0; b < BLOCKS; b++) total += partial[b];
        *result = total;
    }
}

int main() {
    const int n = 1000;
    float x[n], y[n], result;
    for (int i = 0; i < n; i++) {
        x[i] = i % 10;
        y[i] = i % 3;
    }
    float *dx, *dy, *dpartial, *dresult;
    cudaMalloc(&dx, sizeof x);
    cudaMalloc(&dy, sizeof y);
    cudaMalloc(&dpartial, BLOCKS * sizeof(float));
    cudaMalloc(&dresult, sizeof(float));
    cudaMemcpy(dx, x, sizeof x, cudaMemcpyHostToDevice);
    cudaMemcpy(dy, y, sizeof y, cudaMemcpyHostToDevice);
    dot<<<BLOCKS, THREADS>>>(dx, dy, dpartial, dresult, n);
    cudaMemcpy(&result, dresult, sizeof(float), cudaMemcpyDeviceToHost);
    printf("x . y = %g\n", result);
    cudaFree(dx);
    cudaFree(dy);
    cudaFree(dpartial);
    cudaFree(dresult);
}

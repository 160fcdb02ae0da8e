#include <cuda_runtime.h>
#include <cstdio>

__global__ void chunk(const float* A, const float* B, float* C, int n) {
    int r = blockIdx.x, c = threadIdx.x;
    float v = 0;
    for (int i = 0; i < n; ++i) v += A[r * n + i] * B[i * n + c];
    C[r * n + c] = v;
}

int main() {
    const int n = 24, nStreams = 3, rows = n / nStreams;
    const size_t all = n * n * sizeof(float), part = all / nStreams;
    float *hA, *hB, *hC, *dA, *dB, *dC;
    cudaMallocHost(&hA, all);
    cudaMallocHost(&hB, all);
    cudaHostAlloc(&hC, all, cudaHostAllocDefault);
    cudaMalloc(&dA, all);
    cudaMalloc(&dB, all);
    cudaMalloc(&dC, all);
    for (int i = 0; i < n * n; ++i) {
        hA[i] = i % 5;
        hB[i] = i % 7;
    }

    cudaStream_t stream[nStreams];
    for (auto& s : stream) cudaStreamCreate(&s);
    cudaEvent_t bReady;
    cudaEventCreateWithFlags(&bReady, cudaEventDisableTiming);
    cudaMemcpyAsync(dB, hB, all, cudaMemcpyHostToDevice, stream[0]);
    cudaEventRecord(bReady, stream[0]);
    for (int s = 0; s < nStreams; ++s) {
        const int at = s * rows * n;
        cudaMemcpyAsync(dA + at, hA + at, part, cudaMemcpyHostToDevice, stream[s]);
        cudaStreamWaitEvent(stream[s], bReady, 0);
        chunk<<<rows, n, 0, stream[s]>>>(dA + at, dB, dC + at, n);
        cudaMemcpyAsync(hC + at, dC + at, part, cudaMemcpyDeviceToHost, stream[s]);
    }
    for (int s = 0; s < nStreams; ++s) {
        cudaStreamSynchronize(stream[s]);
        printf("chunk %d starts %g %g\n", s, hC[s * rows * n], hC[s * rows * n + 1]);
    }
    for (auto& s : stream) cudaStreamDestroy(s);
    cudaEventDestroy(bReady);
    cudaFreeHost(hA);
    cudaFreeHost(hB);
    cudaFreeHost(hC);
    cudaFree(dA);
    cudaFree(dB);
    cudaFree(dC);
}

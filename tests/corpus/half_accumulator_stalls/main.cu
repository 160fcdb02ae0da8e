// Halves in and out, with a sum of 4096 terms.
#include <cuda_fp16.h>

#include <cstdio>
#include <vector>

__global__ void hgemm(const __half* a, const __half* b, __half* c, int m, int n, int k) {
    const int row = blockIdx.y * blockDim.y + threadIdx.y;
    const int col = blockIdx.x * blockDim.x + threadIdx.x;
    if (row >= m || col >= n) return;
    float sum = 0.0f;
    for (int i = 0; i < k; ++i) {
        sum += __half2float(a[row * k + i]) * __half2float(b[i * n + col]);
    }
    c[row * n + col] = sum;
}

__half* ones_on_device(int count) {
    const std::vector<__half> ones(count, __float2half(1.0f));
    __half* matrix;
    cudaMalloc(&matrix, count * sizeof(__half));
    cudaMemcpy(matrix, ones.data(), count * sizeof(__half), cudaMemcpyHostToDevice);
    return matrix;
}

int main() {
    const int m = 8, n = 12, k = 4096;
    __half* a = ones_on_device(m * k);
    __half* b = ones_on_device(k * n);
    __half* c;
    cudaMalloc(&c, m * n * sizeof(__half));
    hgemm<<<dim3(2, 1), dim3(8, 8)>>>(a, b, c, m, n, k);

    std::vector<__half> result(m * n);
    cudaMemcpy(result.data(), c, m * n * sizeof(__half), cudaMemcpyDeviceToHost);
    printf("got %g and %g, expected %d\n", __half2float(result.front()),
           __half2float(result.back()), k);
    cudaFree(a);
    cudaFree(b);
    cudaFree(c);
}

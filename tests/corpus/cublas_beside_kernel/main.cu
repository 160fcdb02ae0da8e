// A kernel, with cuBLAS as its reference. All three matrices are stored by rows.
#include <cublas_v2.h>

#include <cstdio>
#include <vector>

__global__ void multiply(const float* a, const float* b, float* c, int m, int n, int k) {
    const int row = blockIdx.y * blockDim.y + threadIdx.y;
    const int col = blockIdx.x * blockDim.x + threadIdx.x;
    if (row >= m || col >= n) return;
    float sum = 0;
    for (int i = 0; i < k; ++i) sum += a[row * k + i] * b[i * n + col];
    c[row * n + col] = sum;
}

int main() {
    const int m = 20, n = 12, k = 7;
    std::vector<float> a(m * k), b(k * n), mine(m * n), theirs(m * n);
    for (int i = 0; i < m * k; ++i) a[i] = i % 5;
    for (int i = 0; i < k * n; ++i) b[i] = i % 7;

    float *d_a, *d_b, *d_mine, *d_theirs;
    cudaMalloc(&d_a, m * k * sizeof(float));
    cudaMalloc(&d_b, k * n * sizeof(float));
    cudaMalloc(&d_mine, m * n * sizeof(float));
    cudaMalloc(&d_theirs, m * n * sizeof(float));
    cublasSetMatrix(k, m, sizeof(float), a.data(), k, d_a, k);
    cublasSetVector(k * n, sizeof(float), b.data(), 1, d_b, 1);

    cublasHandle_t handle;
    cublasCreate(&handle);
    const float alpha = 1, beta = 0;
    cublasSgemm(handle, CUBLAS_OP_N, CUBLAS_OP_N, n, m, k, &alpha, d_b, n, d_a, k, &beta, d_theirs,
                n);
    cublasGetMatrix(n, m, sizeof(float), d_theirs, n, theirs.data(), n);
    multiply<<<dim3(1, 2), dim3(16, 16)>>>(d_a, d_b, d_mine, m, n, k);
    cudaMemcpy(mine.data(), d_mine, m * n * sizeof(float), cudaMemcpyDeviceToHost);
    printf("%s, ending in %g\n", mine == theirs ? "the same" : "different", theirs.back());

    cublasDestroy(handle);
    for (float* buffer : {d_a, d_b, d_mine, d_theirs}) cudaFree(buffer);
}

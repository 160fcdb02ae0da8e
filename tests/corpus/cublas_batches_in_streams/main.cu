// Two streams each make half of the rows of one padded result. Then a batch of products follows,
// with its matrices in a table of pointers and its factors on the device.
#include <cublas_v2.h>

#include <cstdio>

int main() {
    const int n = 8, half = n / 2, ld = 10;
    double *a, *c, *squares, *factors;
    cudaMallocManaged(&a, n * n * sizeof(double));
    cudaMalloc(&c, ld * n * sizeof(double));
    cudaMallocManaged(&squares, 2 * half * half * sizeof(double));
    cudaMalloc(&factors, 2 * sizeof(double));
    for (int i = 0; i < n * n; ++i) a[i] = i % 3;
    const double host_factors[] = {1, 0};
    cudaMemcpy(factors, host_factors, sizeof host_factors, cudaMemcpyHostToDevice);
    double* pointers[] = {c, c + half, squares, squares + half * half};
    double** table;
    cudaMalloc(&table, sizeof pointers);
    cudaMemcpy(table, pointers, sizeof pointers, cudaMemcpyHostToDevice);

    cublasHandle_t handle;
    cublasCreate(&handle);
    cublasSetPointerMode(handle, CUBLAS_POINTER_MODE_DEVICE);
    cudaStream_t streams[2];
    for (int i = 0; i < 2; ++i) {
        cudaStreamCreate(&streams[i]);
        cublasSetStream(handle, streams[i]);
        cublasDgemm(handle, CUBLAS_OP_N, CUBLAS_OP_T, half, n, n, factors, a + i * half, n, a, n,
                    factors + 1, c + i * half, ld);
    }
    cudaStreamSynchronize(streams[0]);
    cublasDgemmBatched(handle, CUBLAS_OP_N, CUBLAS_OP_N, half, half, half, factors, table, ld,
                       table, ld, factors + 1, table + 2, half, 2);
    cudaStreamSynchronize(streams[1]);
    printf("%g %g\n", squares[0], squares[2 * half * half - 1]);

    double padded[ld * n];
    cudaMemcpy(padded, c, sizeof padded, cudaMemcpyDeviceToHost);
    printf("%g %g\n", padded[0], padded[ld * (n - 1) + n - 1]);
    cublasDestroy(handle);
    for (double* buffer : {a, c, squares, factors}) cudaFree(buffer);
    cudaFree(table);
}

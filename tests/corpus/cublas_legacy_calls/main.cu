// The first interface of cuBLAS, which has no handles. It warms up on buffers that nothing has set.
#include <cublas.h>

#include <cstdio>

int main() {
    const int n = 6;
    float a[n * n], x[n], y[n];
    for (int i = 0; i < n * n; ++i) a[i] = i % 4;
    for (int i = 0; i < n; ++i) x[i] = i;

    cublasInit();
    float *d_a, *d_square, *d_x, *d_y;
    cublasAlloc(n * n, sizeof(float), (void**)&d_a);
    cublasAlloc(n * n, sizeof(float), (void**)&d_square);
    cublasAlloc(n, sizeof(float), (void**)&d_x);
    cublasAlloc(n, sizeof(float), (void**)&d_y);
    cublasSgemm('n', 'n', n, n, n, 1, d_a, n, d_a, n, 0, d_square, n);

    cublasSetMatrix(n, n, sizeof(float), a, n, d_a, n);
    cublasSetVector(n, sizeof(float), x, 1, d_x, 1);
    cublasSgemm('N', 't', n, n, n, 1, d_a, n, d_a, n, 0, d_square, n);
    cublasSgemv('n', n, n, 2, d_square, n, d_x, 1, 0, d_y, 1);
    const cublasStatus status = cublasGetError();
    cublasGetVector(n, sizeof(float), d_y, 1, y, 1);
    printf("status %d: %g %g\n", status, y[0], y[n - 1]);

    cublasFree(d_a);
    cublasFree(d_square);
    cublasFree(d_x);
    cublasFree(d_y);
    cublasShutdown();
}

// y = A x and z = A^T y, with A stored by columns and indexed from 1.
#include <stdio.h>
#define A(i, j) a[((j)-1) * m + (i)-1]

__global__ void ax(const double* a, const double* x, double* y, int m, int n) {
    int i = blockIdx.x * blockDim.x + threadIdx.x + 1;
    if (i > m) return;
    double s = 0;
    for (int j = 1; j <= n; j++) s += A(i, j) * x[j - 1];
    y[i - 1] = s;
}

__global__ void atx(const double* a, const double* y, double* z, int m, int n) {
    int j = blockIdx.x * blockDim.x + threadIdx.x + 1;
    if (j > n) return;
    double s = 0;
    for (int i = m; i >= 1; i--) s += A(i, j) * y[i - 1];
    z[j - 1] = s;
}

int main() {
    const int m = 37, n = 6;
    double a[m * n], x[n], *da, *dx, *dy;
    for (int j = 1; j <= n; j++) {
        x[j - 1] = j * 0.5;
        for (int i = 1; i <= m; i++) A(i, j) = (i + j * j) % 5 * 0.25;
    }
    cudaMalloc(&da, sizeof a);
    cudaMalloc(&dx, sizeof x);
    cudaMalloc(&dy, m * sizeof(double));
    cudaMemcpy(da, a, sizeof a, cudaMemcpyHostToDevice);
    cudaMemcpy(dx, x, sizeof x, cudaMemcpyHostToDevice);
    ax<<<2, 32>>>(da, dx, dy, m, n);
    atx<<<1, 32>>>(da, dy, dx, m, n);
    cudaMemcpy(x, dx, sizeof x, cudaMemcpyDeviceToHost);
    for (int j = 0; j < n; j++) printf("%.4f\n", x[j]);
    cudaFree(da);
    cudaFree(dx);
    cudaFree(dy);
}

// G = X^T X. It is symmetric, so each thread above the diagonal fills two cells.
#include <cstdio>

__global__ void gram(const double* X, double* G, int samples, int features) {
    int p = blockIdx.y * blockDim.y + threadIdx.y;
    int q = blockIdx.x * blockDim.x + threadIdx.x;
    if (q >= features || p > q) return;
    double g = 0;
    for (int s = 0; s < samples; s++) g += X[s * features + p] * X[s * features + q];
    G[p * features + q] = g;
    G[q * features + p] = g;
}

int main() {
    const int samples = 25, features = 7;
    double *X = new double[samples * features], *G = new double[features * features];
    for (int i = 0; i < samples * features; i++) X[i] = (i * i) % 9 - 3;
    double *dX, *dG;
    cudaMalloc(&dX, samples * features * sizeof(double));
    cudaMalloc(&dG, features * features * sizeof(double));
    cudaMemcpy(dX, X, samples * features * sizeof(double), cudaMemcpyHostToDevice);
    gram<<<dim3(2, 2), dim3(4, 4)>>>(dX, dG, samples, features);
    cudaMemcpy(G, dG, features * features * sizeof(double), cudaMemcpyDeviceToHost);
    for (int p = 0; p < features; p++)
        for (int q = 0; q < features; q++)
            printf("%6.0f%s", G[p * features + q], q + 1 == features ? "\n" : "");
    cudaFree(dX);
    cudaFree(dG);
    delete[] X;
    delete[] G;
}

#include <math.h>
#include <stdio.h>

__global__ static void matMult(const float* a, const float* b, float* c, int n) {
    extern __shared__ float line[];
    const int row = blockIdx.x;
    for (int i = threadIdx.x; i < n; i += blockDim.x) line[i] = a[row * n + i];
    __syncthreads();
    for (int j = threadIdx.x; j < n; j += blockDim.x) {
        float t = 0, lost = 0;
        for (int i = 0; i < n; i++) {
            lost -= line[i] * b[i * n + j];
            float r = t - lost;
            lost = (r - t) + lost;
            t = r;
        }
        c[row * n + j] = t;
    }
}

int main() {
    const int n = 40;
    float *host[3], *dev[3];
    cudaSetDeviceFlags(cudaDeviceMapHost);
    for (int m = 0; m < 3; m++) {
        cudaHostAlloc((void**)&host[m], sizeof(float) * n * n, cudaHostAllocMapped);
        cudaHostGetDevicePointer((void**)&dev[m], host[m], 0);
    }
    for (int i = 0; i < n * n; i++) {
        host[0][i] = 1.0f / (1 + i % 13);
        host[1][i] = 0.1f * (i % 7);
    }
    matMult<<<n, 32, sizeof(float) * n>>>(dev[0], dev[1], dev[2], n);
    cudaDeviceSynchronize();
    double worst = 0;
    for (int i = 0; i < n * n; i++) {
        double exact = 0;
        for (int k = 0; k < n; k++)
            exact += (double)host[0][i / n * n + k] * host[1][k * n + i % n];
        worst = fmax(worst, fabs(host[2][i] - exact) / exact);
    }
    printf("%s\n", worst < 1e-6 ? "PASSED" : "FAILED");
    for (int m = 0; m < 3; m++) cudaFreeHost(host[m]);
}

#include <cstdio>

__global__ void bmm(const float* x, const float* w, float* y, int rows, int inner, int cols) {
    const int batch = blockIdx.z;
    x += batch * rows * inner;
    w += batch * inner * cols;
    y += batch * rows * cols;
    const int r = blockIdx.y * blockDim.y + threadIdx.y;
    const int c = blockIdx.x * blockDim.x + threadIdx.x;
    if (r >= rows || c >= cols) return;
    float v = 0.f;
    for (int i = 0; i < inner; i++) v = fmaf(x[r * inner + i], w[i * cols + c], v);
    y[r * cols + c] = v;
}

int main() {
    const int batches = 3, rows = 5, inner = 12, cols = 9;
    float *x, *w, *y;
    cudaMallocManaged(&x, batches * rows * inner * sizeof(float));
    cudaMallocManaged(&w, batches * inner * cols * sizeof(float));
    cudaMallocManaged(&y, batches * rows * cols * sizeof(float));
    for (int i = 0; i < batches * rows * inner; i++) x[i] = i % 7;
    for (int i = 0; i < batches * inner * cols; i++) w[i] = i % 5 - 1;
    bmm<<<dim3(3, 2, batches), dim3(4, 4)>>>(x, w, y, rows, inner, cols);
    cudaDeviceSynchronize();
    for (int b = 0; b < batches; b++) {
        float total = 0;
        for (int i = 0; i < rows * cols; i++) total += y[b * rows * cols + i] * (i % 3 + 1);
        printf("batch %d: %.0f\n", b, total);
    }
    cudaFree(x);
    cudaFree(w);
    cudaFree(y);
}

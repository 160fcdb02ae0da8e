// One step of gradient descent: W -= rate * X^T * dY
#include <cstdio>
#include <cstdlib>

#define IDX(r, c, width) ((r) * (width) + (c))

__global__ void step(float* W, const float* X, const float* dY, int batch, int in, int out,
                     float rate) {
    unsigned id = blockIdx.x * blockDim.x + threadIdx.x;
    if (id >= in * out) return;
    unsigned i = id / out, o = id % out;
    float grad = 0;
    for (int s = 0; s < batch; s++) grad += X[IDX(s, i, in)] * dY[IDX(s, o, out)];
    W[id] -= rate * grad;
}

float* randomOnDevice(int count) {
    float *h = (float*)malloc(count * sizeof(float)), *d;
    for (int i = 0; i < count; i++) h[i] = rand() % 9 - 4;
    cudaMalloc(&d, count * sizeof(float));
    cudaMemcpy(d, h, count * sizeof(float), cudaMemcpyHostToDevice);
    free(h);
    return d;
}

int main() {
    const int batch = 16, in = 12, out = 5;
    srand(1);
    float* W = randomOnDevice(in * out);
    float* X = randomOnDevice(batch * in);
    float* dY = randomOnDevice(batch * out);
    step<<<2, 32>>>(W, X, dY, batch, in, out, 0.125f);
    float h[in * out];
    cudaMemcpy(h, W, sizeof(h), cudaMemcpyDeviceToHost);
    for (int o = 0; o < out; o++) printf("%.3f %.3f\n", h[o], h[IDX(in - 1, o, out)]);
    cudaFree(W);
    cudaFree(X);
    cudaFree(dY);
}

#include <stdio.h>
#define BATCH 6
#define IN 18
#define OUT 10

__constant__ float bias[OUT];

__device__ __forceinline__ float relu(float v) {
    return fmaxf(v, 0.0f);
}

__global__ void forward(const float* input, const float* weights, float* output) {
    int sample = blockIdx.x, neuron = threadIdx.x;
    float z = bias[neuron];
    for (int i = 0; i < IN; i++) z += input[sample * IN + i] * weights[i * OUT + neuron];
    output[sample * OUT + neuron] = relu(z);
}

int main() {
    float input[BATCH * IN], weights[IN * OUT], h_bias[OUT], output[BATCH * OUT];
    for (int i = 0; i < BATCH * IN; i++) input[i] = (i % 5) * 0.5f;
    for (int i = 0; i < IN * OUT; i++) weights[i] = (i % 7 - 3) * 0.25f;
    for (int i = 0; i < OUT; i++) h_bias[i] = i * 0.125f;
    float *d_in, *d_w, *d_out;
    cudaMalloc(&d_in, sizeof input);
    cudaMalloc(&d_w, sizeof weights);
    cudaMalloc(&d_out, sizeof output);
    cudaMemcpy(d_in, input, sizeof input, cudaMemcpyHostToDevice);
    cudaMemcpy(d_w, weights, sizeof weights, cudaMemcpyHostToDevice);
    cudaMemcpyToSymbol(bias, h_bias, sizeof h_bias);
    forward<<<BATCH, OUT>>>(d_in, d_w, d_out);
    cudaMemcpy(output, d_out, sizeof output, cudaMemcpyDeviceToHost);
    for (int i = 0; i < BATCH * OUT; i++)
        printf("%.3f%c", output[i], i % OUT == OUT - 1 ? '\n' : ' ');
    cudaFree(d_in);
    cudaFree(d_w);
    cudaFree(d_out);
    return 0;
}

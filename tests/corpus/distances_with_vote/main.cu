// Squared distances between two sets of points, and how many pairs are near.
#include <stdio.h>
#define P 6
#define Q 32
#define D 10

__global__ void distances(const float* p, const float* q, float* out, int* near) {
    int i = blockIdx.x, j = threadIdx.x;
    float d2 = 0;
    for (int d = 0; d < D; d++) {
        float gap = p[i * D + d] - q[j * D + d];
        d2 += gap * gap;
    }
    out[i * Q + j] = d2;
    unsigned votes = __ballot_sync(0xffffffffu, sqrtf(d2) < 8.1f);
    if (j == 0) near[i] = __popc(votes);
}

int main() {
    float *p, *q, *out;
    int* near;
    cudaMallocManaged(&p, P * D * sizeof(float));
    cudaMallocManaged(&q, Q * D * sizeof(float));
    cudaMallocManaged(&out, P * Q * sizeof(float));
    cudaMallocManaged(&near, P * sizeof(int));
    for (int i = 0; i < P * D; i++) p[i] = i % 7;
    for (int i = 0; i < Q * D; i++) q[i] = i * i % 6;
    distances<<<P, Q>>>(p, q, out, near);
    cudaEvent_t done;
    cudaEventCreate(&done);
    cudaEventRecord(done);
    while (cudaEventQuery(done) == cudaErrorNotReady) {
    }
    for (int i = 0; i < P; i++) printf("point %d: first %g, %d near\n", i, out[i * Q], near[i]);
    cudaEventDestroy(done);
    cudaFree(p);
    cudaFree(q);
    cudaFree(out);
    cudaFree(near);
}

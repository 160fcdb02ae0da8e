// The inner size is a multiple of the tile. Threads beyond the edge sum whatever the tiles
// hold, and store nothing.
#include <stdio.h>
#include <stdlib.h>
#define TW 8

__global__ void MatMulKernel(float* Md, float* Nd, float* Pd, int height, int inner, int width) {
    __shared__ float Mds[TW][TW];
    __shared__ float Nds[TW][TW];
    int tx = threadIdx.x, ty = threadIdx.y;
    int Row = blockIdx.y * TW + ty;
    int Col = blockIdx.x * TW + tx;
    float Pvalue = 0;
    for (int ph = 0; ph < inner / TW; ++ph) {
        if (Row < height) Mds[ty][tx] = Md[Row * inner + ph * TW + tx];
        if (Col < width) Nds[ty][tx] = Nd[(ph * TW + ty) * width + Col];
        __syncthreads();
        for (int k = 0; k < TW; ++k) Pvalue += Mds[ty][k] * Nds[k][tx];
        __syncthreads();
    }
    if (Row < height && Col < width) Pd[Row * width + Col] = Pvalue;
}

int main() {
    int height = 13, inner = 24, width = 10;
    float* M = (float*)malloc(height * inner * sizeof(float));
    float* N = (float*)malloc(inner * width * sizeof(float));
    float* P = (float*)malloc(height * width * sizeof(float));
    for (int i = 0; i < height * inner; i++) M[i] = 1.0f;
    for (int i = 0; i < inner * width; i++) N[i] = 1.0f;
    float *Md, *Nd, *Pd;
    cudaMalloc((void**)&Md, height * inner * sizeof(float));
    cudaMalloc((void**)&Nd, inner * width * sizeof(float));
    cudaMalloc((void**)&Pd, height * width * sizeof(float));
    cudaMemcpy(Md, M, height * inner * sizeof(float), cudaMemcpyHostToDevice);
    cudaMemcpy(Nd, N, inner * width * sizeof(float), cudaMemcpyHostToDevice);
    dim3 dimGrid((width + TW - 1) / TW, (height + TW - 1) / TW), dimBlock(TW, TW);
    MatMulKernel<<<dimGrid, dimBlock>>>(Md, Nd, Pd, height, inner, width);
    cudaMemcpy(P, Pd, height * width * sizeof(float), cudaMemcpyDeviceToHost);
    printf("first %g, last %g\n", P[0], P[height * width - 1]);
    cudaFree(Md);
    cudaFree(Nd);
    cudaFree(Pd);
    free(M);
    free(N);
    free(P);
}

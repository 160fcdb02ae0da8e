#include <cooperative_groups.h>
#include <cstdio>
namespace cg = cooperative_groups;

#define gpuCheck(call)                                                                \
    do {                                                                              \
        cudaError_t e = (call);                                                       \
        if (e != cudaSuccess) {                                                       \
            fprintf(stderr, "%s:%d %s\n", __FILE__, __LINE__, cudaGetErrorString(e)); \
            exit(1);                                                                  \
        }                                                                             \
    } while (0)

__global__ void tiled(const float* a, const float* b, float* c, int n, int tile) {
    cg::thread_block block = cg::this_thread_block();
    extern __shared__ float smem[];
    float* sa = smem;
    float* sb = smem + tile * tile;
    const int tx = threadIdx.x, ty = threadIdx.y;
    const int row = blockIdx.y * tile + ty, col = blockIdx.x * tile + tx;
    float acc = 0;
    for (int base = 0; base < n; base += tile) {
        sa[ty * tile + tx] = (row < n && base + tx < n) ? a[row * n + base + tx] : 0;
        sb[ty * tile + tx] = (col < n && base + ty < n) ? b[(base + ty) * n + col] : 0;
        block.sync();
        for (int i = 0; i < tile; i++) acc += sa[ty * tile + i] * sb[i * tile + tx];
        cg::sync(block);
    }
    if (row < n && col < n) c[row * n + col] = acc;
}

int main() {
    const int n = 21;
    static float a[n * n], b[n * n], c[n * n];
    for (int i = 0; i < n * n; i++) a[i] = i % 4, b[i] = i % 5;
    float *da, *db, *dc;
    gpuCheck(cudaMalloc(&da, sizeof a));
    gpuCheck(cudaMalloc(&db, sizeof b));
    gpuCheck(cudaMalloc(&dc, sizeof c));
    gpuCheck(cudaMemcpy(da, a, sizeof a, cudaMemcpyHostToDevice));
    gpuCheck(cudaMemcpy(db, b, sizeof b, cudaMemcpyHostToDevice));
    for (int tile = 4; tile <= 16; tile *= 2) {
        const int blocks = (n + tile - 1) / tile;
        const size_t shared = 2 * tile * tile * sizeof(float);
        tiled<<<dim3(blocks, blocks), dim3(tile, tile), shared>>>(da, db, dc, n, tile);
        gpuCheck(cudaPeekAtLastError());
        gpuCheck(cudaMemcpy(c, dc, sizeof c, cudaMemcpyDeviceToHost));
        printf("tile %d: %g %g\n", tile, c[5], c[n * n - 1]);
    }
    cudaFree(da);
    cudaFree(db);
    cudaFree(dc);
}

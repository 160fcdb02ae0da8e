// The loops of a matrix product, with min and + in place of + and *.
#include <stdio.h>
#define N 9
#define FAR 1000

__managed__ int dist[N * N], better[N * N], changed;

__global__ void relax() {
    int i = blockIdx.x, j = threadIdx.x, best = dist[i * N + j];
    for (int k = 0; k < N; k++) best = min(best, dist[i * N + k] + dist[k * N + j]);
    better[i * N + j] = best;
    if (__syncthreads_or(best < dist[i * N + j]) && j == 0) atomicExch(&changed, 1);
}

int main() {
    for (int i = 0; i < N; i++)
        for (int j = 0; j < N; j++) dist[i * N + j] = i == j ? 0 : j == (i + 1) % N ? i + 1 : FAR;
    int rounds = 0;
    do {
        changed = 0;
        relax<<<N, N>>>();
        cudaDeviceSynchronize();
        for (int i = 0; i < N * N; i++) dist[i] = better[i];
        rounds++;
    } while (changed);
    printf("%d rounds:", rounds);
    for (int j = 0; j < N; j++) printf(" %d", dist[3 * N + j]);
    printf("\n");
}

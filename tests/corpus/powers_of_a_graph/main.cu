// Counts walks of length 8 in a graph by squaring its adjacency matrix three times.
#include <stdio.h>
#define V 12

__global__ void square(const long long* in, long long* out) {
    int i = threadIdx.y, j = threadIdx.x;
    long long walks = 0;
    for (int via = 0; via < V; via++) walks += in[i * V + via] * in[via * V + j];
    out[i * V + j] = walks;
}

int main() {
    long long adj[V][V] = {{0}};
    for (int i = 0; i < V; i++) adj[i][(i + 1) % V] = adj[i][(i * 5 + 2) % V] = 1;
    long long *cur, *next;
    cudaMalloc(&cur, sizeof(adj));
    cudaMalloc(&next, sizeof(adj));
    cudaMemcpy(cur, adj, sizeof(adj), cudaMemcpyHostToDevice);
    for (int step = 0; step < 3; step++) {
        square<<<1, dim3(V, V)>>>(cur, next);
        long long* t = cur;
        cur = next;
        next = t;
    }
    cudaMemcpy(adj, cur, sizeof(adj), cudaMemcpyDeviceToHost);
    for (int j = 0; j < V; j++) printf("0 -> %d: %lld\n", j, adj[0][j]);
    cudaFree(cur);
    cudaFree(next);
}

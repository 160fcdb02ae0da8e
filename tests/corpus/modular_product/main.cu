// Products of matrices of residues, as in a programming contest.
#include <stdio.h>
using u64 = unsigned long long;
const unsigned MOD = 1000000007;
const int N = 7;

__global__ void mulmod(const unsigned* a, const unsigned* b, unsigned* c) {
    int i = threadIdx.x / N, j = threadIdx.x % N;
    u64 s = 0;
    for (int k = 0; k < N; k++) s = (s + (u64)a[i * N + k] * b[k * N + j]) % MOD;
    c[threadIdx.x] = (unsigned)s;
}

int main() {
    unsigned a[N * N], b[N * N], c[N * N], *da, *db, *dc;
    for (int i = 0; i < N * N; i++) {
        a[i] = 123456789u * (i + 1) % MOD;
        b[i] = 987654321u * (i + 3) % MOD;
    }
    cudaMalloc(&da, sizeof a);
    cudaMalloc(&db, sizeof b);
    cudaMalloc(&dc, sizeof c);
    cudaMemcpy(da, a, sizeof a, cudaMemcpyHostToDevice);
    cudaMemcpy(db, b, sizeof b, cudaMemcpyHostToDevice);
    mulmod<<<1, N * N>>>(da, db, dc);
    cudaMemcpy(c, dc, sizeof c, cudaMemcpyDeviceToHost);
    for (int j = 0; j < N; j++) printf("%u\n", c[j * N + j]);
    cudaFree(da);
    cudaFree(db);
    cudaFree(dc);
}

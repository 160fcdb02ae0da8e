#include <cstdio>

__host__ __device__ inline float2 operator*(float2 a, float2 b) {
    return make_float2(a.x * b.x - a.y * b.y, a.x * b.y + a.y * b.x);
}
__host__ __device__ inline void operator+=(float2& a, float2 b) {
    a.x += b.x;
    a.y += b.y;
}

__global__ void cgemm(const float2* a, const float2* b, float2* c, int n) {
    int i = blockIdx.x, j = threadIdx.x;
    float2 z = {0.f, 0.f};
    for (int k = 0; k < n; ++k) z += a[i * n + k] * b[k * n + j];
    c[i * n + j] = z;
}

int main() {
    const int n = 8;
    float2 a[n * n], b[n * n], c[n * n], *da, *db, *dc;
    for (int i = 0; i < n * n; ++i) {
        a[i] = make_float2(i % 3, i % 5 - 2);
        b[i] = make_float2(i % 7 - 3, i % 2);
    }
    cudaMalloc(&da, sizeof a);
    cudaMalloc(&db, sizeof b);
    cudaMalloc(&dc, sizeof c);
    cudaMemcpy(da, a, sizeof a, cudaMemcpyHostToDevice);
    cudaMemcpy(db, b, sizeof b, cudaMemcpyHostToDevice);
    cgemm<<<n, n>>>(da, db, dc, n);
    cudaMemcpy(c, dc, sizeof c, cudaMemcpyDeviceToHost);
    for (int i = 0; i < n; ++i) printf("%g%+gi\n", c[i * n + i].x, c[i * n + i].y);
    cudaFree(da);
    cudaFree(db);
    cudaFree(dc);
}

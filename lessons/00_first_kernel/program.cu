// A whole program: it multiplies two matrices on the GPU, and compares with a loop on the CPU.
//
//   With a GPU:  nvcc -arch=native lessons/00_first_kernel/program.cu -o try && ./try
//   With none:   ./run check lessons/00_first_kernel/program.cu    (installed, it is clinic check)
//
// a is m×k, b is k×n and c is m×n, each stored row after row.
#include <cuda_runtime.h>

#include <cmath>
#include <cstdio>
#include <cstdlib>

// A CUDA call that fails says so only in what it returns. CHECK stops the program there.
#define CHECK(call) check((call), __LINE__)

void check(cudaError_t status, int line) {
    if (status == cudaSuccess) return;
    fprintf(stderr, "line %d: %s\n", line, cudaGetErrorName(status));
    exit(1);
}

// The kernel. Every thread on the GPU runs it, and only threadIdx tells them apart.
__global__ void matmul(const float* a, const float* b, float* c, int m, int n, int k) {
    const int row = threadIdx.y;
    const int col = threadIdx.x;
    if (row >= m || col >= n) return;

    // This thread's cell is one row of a times one column of b.
    float sum = 0;
    for (int i = 0; i < k; ++i) {
        sum += a[row * k + i] * b[i * n + col];
    }
    c[row * n + col] = sum;
}

// The host side, which runs on the CPU.
void multiply(const float* a, const float* b, float* c, int m, int n, int k) {
    // The GPU has its own memory: make room there, and copy the inputs in.
    float *d_a, *d_b, *d_c;
    CHECK(cudaMalloc(&d_a, sizeof(float) * m * k));
    CHECK(cudaMalloc(&d_b, sizeof(float) * k * n));
    CHECK(cudaMalloc(&d_c, sizeof(float) * m * n));
    CHECK(cudaMemcpy(d_a, a, sizeof(float) * m * k, cudaMemcpyHostToDevice));
    CHECK(cudaMemcpy(d_b, b, sizeof(float) * k * n, cudaMemcpyHostToDevice));

    // Launch one block of threads, n wide and m high: the shape of c.
    const dim3 block(n, m);
    matmul<<<1, block>>>(d_a, d_b, d_c, m, n, k);
    CHECK(cudaGetLastError());

    // This copy waits until the kernel has finished.
    CHECK(cudaMemcpy(c, d_c, sizeof(float) * m * n, cudaMemcpyDeviceToHost));
    CHECK(cudaFree(d_a));
    CHECK(cudaFree(d_b));
    CHECK(cudaFree(d_c));
}

// The same product on the CPU: slow, but simple enough to trust.
void multiply_on_cpu(const float* a, const float* b, float* c, int m, int n, int k) {
    for (int row = 0; row < m; ++row) {
        for (int col = 0; col < n; ++col) {
            float sum = 0;
            for (int i = 0; i < k; ++i) sum += a[row * k + i] * b[i * n + col];
            c[row * n + col] = sum;
        }
    }
}

int main() {
    // Three different sizes and random numbers, so that a wrong index cannot hide.
    const int m = 5, n = 7, k = 9;
    float a[m * k], b[k * n], c[m * n], expected[m * n];
    for (int i = 0; i < m * k; ++i) a[i] = rand() / (float)RAND_MAX;
    for (int i = 0; i < k * n; ++i) b[i] = rand() / (float)RAND_MAX;

    multiply(a, b, c, m, n, k);
    multiply_on_cpu(a, b, expected, m, n, k);

    // The two may round differently, so ask whether each cell is close, not whether it is equal.
    // A NaN ("not a number") fails every <=, so it is never close.
    int right = 0;
    for (int i = 0; i < m * n; ++i) {
        const float tolerance = 1e-5f * (1 + fabsf(expected[i]));
        if (fabsf(c[i] - expected[i]) <= tolerance) ++right;
    }
    printf("%d of %d cells are right.\n", right, m * n);
    return right == m * n ? 0 : 1;
}

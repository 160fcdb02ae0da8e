// y = a × x, from a file to a file. The input holds n, then a (n×n), then x (n numbers).
#include <cuda_runtime.h>

#include <cctype>
#include <cstdio>
#include <cstdlib>

void fail(const char* cause) {
    fprintf(stderr, "%s\n", cause);
    exit(1);
}

void check(cudaError_t status) {
    if (status != cudaSuccess) fail(cudaGetErrorName(status));
}

bool word_ends(FILE* file) {
    const int next = fgetc(file);
    return next == EOF || isspace(next);
}

// Each of these says whether the next word was a number. C++ picks one by the type of value.
bool read_number(FILE* file, int* value) {
    return fscanf(file, "%d", value) == 1 && word_ends(file);
}
bool read_number(FILE* file, float* value) {
    return fscanf(file, "%f", value) == 1 && word_ends(file);
}
bool read_number(FILE* file, double* value) {
    return fscanf(file, "%lf", value) == 1 && word_ends(file);
}

// T stands for the type of the numbers: float, double or int.
template <typename T>
__global__ void matvec(const T* a, const T* x, T* y, int n) {
    const int row = blockIdx.x * blockDim.x + threadIdx.x;
    if (row >= n) return;
    T sum = 0;
    for (int i = 0; i < n; ++i) sum += a[row * n + i] * x[i];
    y[row] = sum;
}

template <typename T>
void multiply_file(const char* input, const char* output) {
    FILE* in = fopen(input, "r");
    if (!in) fail("cannot open the input");
    int n = 0;
    read_number(in, &n);
    const size_t cells = n * n;
    T* a = (T*)calloc(cells, sizeof(T));
    T* x = (T*)calloc(n, sizeof(T));
    T* y = (T*)calloc(n, sizeof(T));
    if (!a || !x || !y) fail("there is no memory for a matrix of that size");
    for (size_t i = 0; i < cells; ++i) read_number(in, &a[i]);
    for (int i = 0; i < n; ++i) read_number(in, &x[i]);
    fclose(in);

    T *d_a, *d_x, *d_y;
    cudaError_t status = cudaMalloc(&d_a, sizeof(T) * cells);
    status = cudaMalloc(&d_x, sizeof(T) * n);
    status = cudaMalloc(&d_y, sizeof(T) * n);
    status = cudaMemcpy(d_a, a, sizeof(T) * cells, cudaMemcpyHostToDevice);
    status = cudaMemcpy(d_x, x, sizeof(T) * n, cudaMemcpyHostToDevice);
    matvec<<<n / 500 + 1, 500>>>(d_a, d_x, d_y, n);
    status = cudaMemcpy(y, d_y, sizeof(T) * n, cudaMemcpyDeviceToHost);
    check(status);
    check(cudaFree(d_a));
    check(cudaFree(d_x));
    check(cudaFree(d_y));

    FILE* out = fopen(output, "w");
    if (!out) fail("cannot create the output");
    for (int i = 0; i < n; ++i) fprintf(out, "%.6f \n", (double)y[i]);
    if (fclose(out) != 0) fail("cannot write the output");
    free(a);
    free(x);
    free(y);
}

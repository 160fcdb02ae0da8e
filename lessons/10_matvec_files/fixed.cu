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
    for (int i = 0; i < n; ++i) sum += a[(size_t)row * n + i] * x[i];
    y[row] = sum;
}

template <typename T>
void multiply_file(const char* input, const char* output) {
    FILE* in = fopen(input, "r");
    if (!in) fail("cannot open the input");
    int n = 0;
    // Every read and every call can fail, and n * n outgrows an int once n passes 46340.
    if (!read_number(in, &n) || n < 1) fail("the input does not start with a size");
    const size_t cells = (size_t)n * n;
    T* a = (T*)calloc(cells, sizeof(T));
    T* x = (T*)calloc(n, sizeof(T));
    T* y = (T*)calloc(n, sizeof(T));
    if (!a || !x || !y) fail("there is no memory for a matrix of that size");
    for (size_t i = 0; i < cells; ++i)
        if (!read_number(in, &a[i])) fail("a number of the matrix is missing or unreadable");
    for (int i = 0; i < n; ++i)
        if (!read_number(in, &x[i])) fail("a number of the vector is missing or unreadable");
    fclose(in);

    T *d_a, *d_x, *d_y;
    check(cudaMalloc(&d_a, sizeof(T) * cells));
    check(cudaMalloc(&d_x, sizeof(T) * n));
    check(cudaMalloc(&d_y, sizeof(T) * n));
    check(cudaMemcpy(d_a, a, sizeof(T) * cells, cudaMemcpyHostToDevice));
    check(cudaMemcpy(d_x, x, sizeof(T) * n, cudaMemcpyHostToDevice));
    matvec<<<n / 500 + 1, 500>>>(d_a, d_x, d_y, n);
    check(cudaGetLastError());
    check(cudaMemcpy(y, d_y, sizeof(T) * n, cudaMemcpyDeviceToHost));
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

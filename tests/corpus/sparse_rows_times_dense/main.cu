#include <stdio.h>

struct Csr {
    int rows;
    int* start;
    int* column;
    float* value;
};

__global__ void spmm(Csr s, const float* dense, float* out, int width) {
    int row = blockIdx.x, j = threadIdx.x;
    float sum = 0;
    for (int e = s.start[row]; e < s.start[row + 1]; e++)
        sum += s.value[e] * dense[s.column[e] * width + j];
    out[row * width + j] = sum;
}

template <class T>
T* upload(const T* host, int count) {
    T* device;
    cudaMalloc(&device, count * sizeof(T));
    cudaMemcpy(device, host, count * sizeof(T), cudaMemcpyHostToDevice);
    return device;
}

int main() {
    int start[] = {0, 2, 2, 5, 6, 9}, column[] = {0, 3, 1, 2, 5, 4, 0, 2, 5};
    float value[] = {2, -1, 4, 1, 3, 5, 1, 1, -2}, dense[6 * 4], out[5 * 4];
    for (int i = 0; i < 24; i++) dense[i] = i;
    Csr s = {5, upload(start, 6), upload(column, 9), upload(value, 9)};
    float *d_dense = upload(dense, 24), *d_out;
    cudaMalloc(&d_out, sizeof out);
    spmm<<<s.rows, 4>>>(s, d_dense, d_out, 4);
    cudaMemcpy(out, d_out, sizeof out, cudaMemcpyDeviceToHost);
    for (int i = 0; i < 20; i++) printf("%g%c", out[i], i % 4 == 3 ? '\n' : ' ');
    cudaFree(s.start);
    cudaFree(s.column);
    cudaFree(s.value);
    cudaFree(d_dense);
    cudaFree(d_out);
}

// Follows a tensor-core lesson's kernel.cu, and runs one block of it for a profiler to count.
int main() {
    constexpr int side = 128;
    constexpr int k = 256;
    __half* matrices[3] = {};
    for (__half*& matrix : matrices) {
        cudaMalloc(&matrix, side * k * sizeof(__half));
        cudaMemset(matrix, 0, side * k * sizeof(__half));
    }
    launch(matrices[0], matrices[1], matrices[2], side, side, k);
    return cudaDeviceSynchronize() == cudaSuccess ? 0 : 1;
}

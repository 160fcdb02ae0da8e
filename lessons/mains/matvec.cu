// A main for a source that defines launch for a matrix and a vector, as in lesson 19. That is a
// template, so it must be compiled with its caller: -include puts the source above this file.
//
//   nvcc -arch=native -include SOURCE.cu lessons/mains/matvec.cu -o try && ./try Mx1xK
#include "measure.cuh"

template <typename T>
cudaError_t launch(const T* a, const T* x, T* y, int m, int k);

// A vector is a matrix with one column.
cudaError_t launch_column(const double* a, const double* x, double* y, int m, int /*n*/, int k) {
    return launch(a, x, y, m, k);
}

int main(int argc, char** argv) {
    const Size size = read_size(argc, argv);
    require(size.n == 1, "this is a matrix times a vector, so N is 1: try 9x1x7");
    const float milliseconds = measure<double>(launch_column, size);
    if (milliseconds == 0) return 1;
    const double cells = 1.0 * size.m * size.k;
    printf("%.3f ms, %.1f GFLOP/s, %.1f GB/s of a\n", milliseconds, 2 * cells / milliseconds / 1e6,
           sizeof(double) * cells / milliseconds / 1e6);
    return 0;
}

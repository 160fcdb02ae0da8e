// A main for a source that defines launch for two matrices, as from lesson 11 on.
//
//   nvcc -arch=native SOURCE.cu lessons/mains/launch.cu -o try && ./try MxNxK
#include "measure.cuh"

cudaError_t launch(const float* a, const float* b, float* c, int m, int n, int k);

int main(int argc, char** argv) {
    const Size size = read_size(argc, argv);
    const float milliseconds = measure<float>(launch, size);
    if (milliseconds == 0) return 1;
    const double operations = 2.0 * size.m * size.n * size.k;
    printf("%.3f ms, %.1f GFLOP/s\n", milliseconds, operations / milliseconds / 1e6);
    return 0;
}

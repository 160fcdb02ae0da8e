// A main for a source that defines launch for two matrices, as from lesson 11 on. Add
// -DNUMBER=half if its matrices hold halves. Lessons 27 to 30 also need -Ilessons, and the
// architecture that their pages give.
//
//   nvcc -arch=native SOURCE.cu lessons/mains/launch.cu -o try && ./try MxNxK
#include <cuda_fp16.h>

#include "measure.cuh"

#ifndef NUMBER
#define NUMBER float
#endif

cudaError_t launch(const NUMBER* a, const NUMBER* b, NUMBER* c, int m, int n, int k);

// Halves are summed in floats. Then the sum is rounded to 11 bits, or near 0 to a multiple of
// 2^-24.
template <>
double tolerance<half>(double sum, double magnitude) {
    return tolerance<float>(sum, magnitude) + fabs(sum) / 2048 + ldexp(1, -25);
}

int main(int argc, char** argv) {
    const Size size = read_size(argc, argv);
    const float milliseconds = measure<NUMBER>(launch, size);
    if (milliseconds == 0) return 1;
    const double operations = 2.0 * size.m * size.n * size.k;
    printf("%.3f ms, %.1f GFLOP/s\n", milliseconds, operations / milliseconds / 1e6);
    return 0;
}

// A main for a source that defines multiply, as in lessons 00 to 09. For ints, add -DNUMBER=int.
//
//   nvcc -arch=native SOURCE.cu lessons/mains/multiply.cu -o try && ./try MxNxK
#include <climits>

#include "compare.cuh"

#ifndef NUMBER
#define NUMBER float
#endif

void multiply(const NUMBER* a, const NUMBER* b, NUMBER* c, int m, int n, int k);

int main(int argc, char** argv) {
    const Size size = read_size(argc, argv);
    // Ints are as large as they can be without a sum that overflows.
    const double largest =
        std::numeric_limits<NUMBER>::is_integer ? sqrt(1.0 * INT_MAX / size.k) : 1;
    const std::vector<NUMBER> a = random_matrix<NUMBER>(size.m, size.k, largest);
    const std::vector<NUMBER> b = random_matrix<NUMBER>(size.k, size.n, largest);
    std::vector<NUMBER> c((size_t)size.m * size.n);

    multiply(a.data(), b.data(), c.data(), size.m, size.n, size.k);
    return compare(a.data(), b.data(), c.data(), size) ? 0 : 1;
}

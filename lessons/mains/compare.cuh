// What the mains share: the size from the command line, random matrices, and the CPU's loop.
#pragma once

#include <cmath>
#include <cstdio>
#include <cstdlib>
#include <limits>
#include <numeric>
#include <vector>

// a is m×k, b is k×n and c is m×n.
struct Size {
    int m, n, k;
};

inline void require(bool holds, const char* otherwise) {
    if (holds) return;
    fprintf(stderr, "%s\n", otherwise);
    exit(2);
}

inline Size read_size(int argc, char** argv) {
    Size size = {};
    char more = 0;
    const bool read =
        argc == 2 && sscanf(argv[1], "%6dx%6dx%6d%c", &size.m, &size.n, &size.k, &more) == 3;
    require(read && size.m > 0 && size.n > 0 && size.k > 0,
            "give the size as MxNxK, each from 1 to 999999: 4x2x8 is 4×8 times 8×2");
    return size;
}

// Its elements lie between -largest and largest.
template <typename T>
std::vector<T> random_matrix(size_t rows, size_t cols, double largest = 1) {
    std::vector<T> matrix(rows * cols);
    for (size_t i = 0; i < matrix.size(); ++i) matrix[i] = largest * (2.0 * rand() / RAND_MAX - 1);
    return matrix;
}

// How far rounding may move a sum, if its terms' magnitudes add up to this. An int's epsilon is 0.
template <typename T>
double tolerance(double /*sum*/, double magnitude) {
    return 16 * std::numeric_limits<T>::epsilon() * magnitude;
}

// Works out cells of a × b on the CPU, and says whether c has them too.
template <typename T>
bool compare(const T* a, const T* b, const T* c, Size size) {
    const size_t m = size.m, n = size.n, k = size.k;
    // All of a large product would take minutes. This step spreads a sample over rows and columns.
    size_t step = 1 + m * n * k / 100000000;
    while (std::gcd(step, n) != 1) ++step;

    size_t compared = 0, wrong = 0;
    for (size_t cell = (m * n - 1) % step; cell < m * n; cell += step, ++compared) {
        const size_t row = cell / n, col = cell % n;
        double sum = 0, magnitude = 0;
        for (size_t i = 0; i < k; ++i) {
            const double term = (double)a[row * k + i] * (double)b[i * n + col];
            sum += term;
            magnitude += fabs(term);
        }
        // A NaN fails every <=.
        if (fabs((double)c[cell] - sum) <= tolerance<T>(sum, magnitude)) continue;
        if (++wrong == 1) {
            printf("Cell (%zu, %zu) is %.10g, not %.10g.\n", row, col, (double)c[cell], sum);
        }
    }
    printf("%zu of %zu %s are right.\n", compared - wrong, compared,
           step == 1 ? "cells" : "sampled cells");
    return wrong == 0;
}

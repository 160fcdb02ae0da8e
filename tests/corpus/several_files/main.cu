#include <stdio.h>
#include <stdlib.h>
#include "matrix.cuh"

static Matrix filled(int height, int width, int modulus) {
    Matrix m = {width, height, (real*)malloc(sizeof(real) * width * height)};
    for (int i = 0; i < width * height; i++) m.elements[i] = i % modulus;
    return m;
}

int main(int argc, char** argv) {
    if (argc != 4) {
        fprintf(stderr, "usage: %s M K N\n", argv[0]);
        return 1;
    }
    int m = atoi(argv[1]), k = atoi(argv[2]), n = atoi(argv[3]);
    Matrix A = filled(m, k, 5), B = filled(k, n, 3), C = filled(m, n, 1);
    MatMul(A, B, C);
    for (int i = 0; i < m; i++) printf("%g ", (double)C.elements[i * n + i % n]);
    printf("(%zu-byte numbers)\n", sizeof(real));
    free(A.elements);
    free(B.elements);
    free(C.elements);
    return 0;
}

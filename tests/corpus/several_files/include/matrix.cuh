#ifndef MATRIX_CUH
#define MATRIX_CUH

// NOLINTNEXTLINE(modernize-use-using): written as C programmers do.
typedef REAL real;

// NOLINTNEXTLINE(modernize-use-using): written as C programmers do.
typedef struct {
    int width, height;
    real* elements;
} Matrix;

void MatMul(const Matrix A, const Matrix B, Matrix C);

#endif

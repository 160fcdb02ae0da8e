// Stands in for cuBLAS on the simulator. It follows the column-major BLAS definitions, so a wrong
// argument from the timer gives a wrong product.
#include <cuda_runtime.h>

#include <vector>

#include "matrix/short_float.hpp"

namespace {

template <typename T>
std::vector<T> fetch(const T* device, int count) {
    std::vector<T> host(count);
    cudaMemcpy(host.data(), device, sizeof(T) * count, cudaMemcpyDeviceToHost);
    return host;
}

/// c = alpha × op(a) × b, where op(a) is m×k.
template <typename T, typename Sum>
int product(bool transpose, int m, int n, int k, Sum alpha, const T* d_a, int lda, const T* d_b,
            int ldb, T* d_c, int ldc) {
    const std::vector<T> a = fetch(d_a, lda * (transpose ? m : k));
    const std::vector<T> b = fetch(d_b, ldb * n);
    std::vector<T> c(ldc * n);
    for (int cell = 0; cell < m * n; ++cell) {
        const int row = cell % m;
        const int col = cell / m;
        Sum sum = 0;
        for (int i = 0; i < k; ++i) {
            sum += a[transpose ? i + row * lda : row + i * lda] * b[i + col * ldb];
        }
        c[row + col * ldc] = T(alpha * sum);
    }
    return cudaMemcpy(d_c, c.data(), sizeof(T) * c.size(), cudaMemcpyHostToDevice);
}

constexpr int not_supported = 15;

}  // namespace

extern "C" {

int cublasCreate_v2(void** handle) {
    static int session = 0;
    *handle = &session;
    return 0;
}

int cublasGetVersion_v2(void* /*handle*/, int* version) {
    *version = 130102;
    return 0;
}

int cublasSetMathMode(void* /*handle*/, int mode) {
    return mode == 16 ? 0 : not_supported;  // Partial sums keep their type; no TF32.
}

int cublasGemmEx(void* /*handle*/, int op_a, int op_b, int m, int n, int k, const float* alpha,
                 const clinic::Half* a, int a_type, int lda, const clinic::Half* b, int b_type,
                 int ldb, const float* beta, clinic::Half* c, int c_type, int ldc, int sum_type,
                 int /*algorithm*/) {
    const bool halves_in_floats = a_type == 2 && b_type == 2 && c_type == 2 && sum_type == 68;
    if (!halves_in_floats || op_b != 0 || *beta != 0) return not_supported;
    return product(op_a == 1, m, n, k, *alpha, a, lda, b, ldb, c, ldc);
}

int cublasSgemm_v2(void* /*handle*/, int op_a, int op_b, int m, int n, int k, const float* alpha,
                   const float* a, int lda, const float* b, int ldb, const float* beta, float* c,
                   int ldc) {
    if (op_b != 0 || *beta != 0) return not_supported;
    return product(op_a == 1, m, n, k, *alpha, a, lda, b, ldb, c, ldc);
}

int cublasDgemv_v2(void* /*handle*/, int op, int rows, int cols, const double* alpha,
                   const double* a, int lda, const double* x, int x_step, const double* beta,
                   double* y, int y_step) {
    if (x_step != 1 || y_step != 1 || *beta != 0) return not_supported;
    const int m = op == 1 ? cols : rows;
    const int k = op == 1 ? rows : cols;
    return product(op == 1, m, 1, k, *alpha, a, lda, x, k, y, m);
}
}

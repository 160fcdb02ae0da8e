/// @file
/// The products of cuBLAS, by the names that programs call them. Each checks its arguments as the
/// real library does.
#include "simulator/libraries/cublas_arguments.hpp"
#include "simulator/libraries/cublas_handles.hpp"
#include "simulator/libraries/cublas_product.hpp"
#include "simulator/runtime/observer.hpp"
#include "support/format.hpp"

namespace clinic::sim {
namespace {

/// A gemm, and how the real library speaks of it and of its parameters.
struct Routine {
    const char* name;
    const char* title;
    int lda = 8;
    int ldb = 10;
    int ldc = 13;
    int batches = 14;  // 0 if it does not check their count, and fails to launch instead.
};

/// The types that a gemm is given.
struct GemmTypes {
    cudaDataType a;
    cudaDataType b;
    cudaDataType c;
    cublasComputeType_t sums;
};

template <typename Number>
cublasStatus_t gemm(const Routine& routine, cublasHandle_t handle, const Shape& shape,
                    const Number* alpha, const Number* beta, const BlasArray& a, const BlasArray& b,
                    const BlasArray& c, const BlasBatch& batch = {}) {
    if (!accepts_handle(routine.name, handle)) return CUBLAS_STATUS_NOT_INITIALIZED;
    const auto [m, n, k] = shape;
    ArgumentCheck check(
        routine.name, routine.title,
        "for c = a × b stored by rows, pass n, m, k, then b with n, a with k, and c with n");
    check.operation(1, "transa", a.operation);
    check.operation(2, "transb", b.operation);
    check.count(3, "m", m);
    check.count(4, "n", n);
    check.count(5, "k", k);
    check.step(routine.lda, "lda", a.step, a.transposed() ? "k" : "m", a.transposed() ? k : m);
    check.step(routine.ldb, "ldb", b.step, b.transposed() ? "n" : "k", b.transposed() ? n : k);
    check.step(routine.ldc, "ldc", c.step, "m", m);
    if (routine.batches != 0) check.count(routine.batches, "batchCount", batch.count);
    if (!check.passed()) return CUBLAS_STATUS_INVALID_VALUE;
    return queue_product({routine.name, type_of_number<Number>, shape, alpha, beta, a, b, c, batch},
                         *handle);
}

cublasStatus_t gemm_ex(const Routine& routine, const GemmTypes& types, cublasHandle_t handle,
                       const Shape& shape, const void* alpha, const void* beta, const BlasArray& a,
                       const BlasArray& b, const BlasArray& c, const BlasBatch& batch = {}) {
    if (types.a != CUDA_R_32F && types.a != CUDA_R_64F) {
        give_up(
            sformat("the simulator does not cover {} on other types than float and double; run "
                    "this program on a GPU",
                    routine.name));
    }
    const bool in_doubles =
        types.sums == CUBLAS_COMPUTE_64F || types.sums == CUBLAS_COMPUTE_64F_PEDANTIC;
    const bool in_floats = types.sums == CUBLAS_COMPUTE_32F ||
                           types.sums == CUBLAS_COMPUTE_32F_PEDANTIC ||
                           types.sums >= CUBLAS_COMPUTE_32F_FAST_16F;
    if (types.b != types.a || types.c != types.a ||
        !(types.a == CUDA_R_32F ? in_floats : in_doubles)) {
        return refuse_cublas(routine.name, CUBLAS_STATUS_NOT_SUPPORTED,
                             "its types do not go together",
                             "floats take CUDA_R_32F thrice and CUBLAS_COMPUTE_32F; doubles take "
                             "CUDA_R_64F thrice and CUBLAS_COMPUTE_64F");
    }
    if (in_doubles) {
        return gemm(routine, handle, shape, static_cast<const double*>(alpha),
                    static_cast<const double*>(beta), a, b, c, batch);
    }
    return gemm(routine, handle, shape, static_cast<const float*>(alpha),
                static_cast<const float*>(beta), a, b, c, batch);
}

template <typename Number>
cublasStatus_t gemv(const char* name, cublasHandle_t handle, int m, int n, const Number* alpha,
                    const Number* beta, const BlasArray& a, const BlasArray& x, const BlasArray& y,
                    int batches = 1) {
    if (!accepts_handle(name, handle)) return CUBLAS_STATUS_NOT_INITIALIZED;
    // Unlike a gemm, it takes a negative size for an empty matrix, and it complains in silence.
    if (m <= 0 || n <= 0) return CUBLAS_STATUS_SUCCESS;
    ArgumentCheck check(name);
    check.operation(1, "trans", a.operation);
    check.step(6, "lda", a.step, "m", m);
    if (!check.passed()) return CUBLAS_STATUS_INVALID_VALUE;
    const Shape shape = a.transposed() ? Shape{n, 1, m} : Shape{m, 1, n};
    return queue_product(
        {name, type_of_number<Number>, shape, alpha, beta, a, x, y, {batches}, true}, *handle);
}

}  // namespace

#pragma GCC visibility push(default)
extern "C" {

cublasStatus_t cublasSgemm(CLINIC_GEMM_HEAD(float), const float* a, int lda, const float* b,
                           int ldb, const float* beta, float* c, int ldc) {
    return gemm({__func__, "SGEMM "}, handle, {m, n, k}, alpha, beta, {a, lda, 0, transa},
                {b, ldb, 0, transb}, {c, ldc});
}

cublasStatus_t cublasSgemmStridedBatched(CLINIC_GEMM_HEAD(float), const float* a, int lda,
                                         long long a_stride, const float* b, int ldb,
                                         long long b_stride, const float* beta, float* c, int ldc,
                                         long long c_stride, int batches) {
    return gemm({__func__, "SgemmStridedBatched"}, handle, {m, n, k}, alpha, beta,
                {a, lda, a_stride, transa}, {b, ldb, b_stride, transb}, {c, ldc, c_stride},
                {batches});
}

cublasStatus_t cublasSgemmBatched(CLINIC_GEMM_HEAD(float), const float* const* a, int lda,
                                  const float* const* b, int ldb, const float* beta,
                                  float* const* c, int ldc, int batches) {
    return gemm({__func__, "SgemmBatched"}, handle, {m, n, k}, alpha, beta, {a, lda, 0, transa},
                {b, ldb, 0, transb}, {c, ldc}, {batches, true});
}

cublasStatus_t cublasSgemv(CLINIC_GEMV_HEAD(float), const float* a, int lda, const float* x,
                           int incx, const float* beta, float* y, int incy) {
    return gemv(__func__, handle, m, n, alpha, beta, {a, lda, 0, trans}, {x, incx}, {y, incy});
}

cublasStatus_t cublasSgemvStridedBatched(CLINIC_GEMV_HEAD(float), const float* a, int lda,
                                         long long a_stride, const float* x, int incx,
                                         long long x_stride, const float* beta, float* y, int incy,
                                         long long y_stride, int batches) {
    return gemv(__func__, handle, m, n, alpha, beta, {a, lda, a_stride, trans}, {x, incx, x_stride},
                {y, incy, y_stride}, batches);
}

cublasStatus_t cublasDgemm(CLINIC_GEMM_HEAD(double), const double* a, int lda, const double* b,
                           int ldb, const double* beta, double* c, int ldc) {
    return gemm({__func__, "DGEMM "}, handle, {m, n, k}, alpha, beta, {a, lda, 0, transa},
                {b, ldb, 0, transb}, {c, ldc});
}

cublasStatus_t cublasDgemmStridedBatched(CLINIC_GEMM_HEAD(double), const double* a, int lda,
                                         long long a_stride, const double* b, int ldb,
                                         long long b_stride, const double* beta, double* c, int ldc,
                                         long long c_stride, int batches) {
    return gemm({__func__, "DgemmStridedBatched"}, handle, {m, n, k}, alpha, beta,
                {a, lda, a_stride, transa}, {b, ldb, b_stride, transb}, {c, ldc, c_stride},
                {batches});
}

cublasStatus_t cublasDgemmBatched(CLINIC_GEMM_HEAD(double), const double* const* a, int lda,
                                  const double* const* b, int ldb, const double* beta,
                                  double* const* c, int ldc, int batches) {
    return gemm({__func__, "DgemmBatched"}, handle, {m, n, k}, alpha, beta, {a, lda, 0, transa},
                {b, ldb, 0, transb}, {c, ldc}, {batches, true});
}

cublasStatus_t cublasDgemv(CLINIC_GEMV_HEAD(double), const double* a, int lda, const double* x,
                           int incx, const double* beta, double* y, int incy) {
    return gemv(__func__, handle, m, n, alpha, beta, {a, lda, 0, trans}, {x, incx}, {y, incy});
}

cublasStatus_t cublasDgemvStridedBatched(CLINIC_GEMV_HEAD(double), const double* a, int lda,
                                         long long a_stride, const double* x, int incx,
                                         long long x_stride, const double* beta, double* y,
                                         int incy, long long y_stride, int batches) {
    return gemv(__func__, handle, m, n, alpha, beta, {a, lda, a_stride, trans}, {x, incx, x_stride},
                {y, incy, y_stride}, batches);
}

cublasStatus_t cublasSgemmEx(CLINIC_GEMM_HEAD(float), const void* a, cudaDataType a_type, int lda,
                             const void* b, cudaDataType b_type, int ldb, const float* beta,
                             void* c, cudaDataType c_type, int ldc) {
    return gemm_ex({__func__, "SGEMM_EX "}, {a_type, b_type, c_type, CUBLAS_COMPUTE_32F}, handle,
                   {m, n, k}, alpha, beta, {a, lda, 0, transa}, {b, ldb, 0, transb}, {c, ldc});
}

cublasStatus_t cublasGemmEx(CLINIC_GEMM_HEAD(void), const void* a, cudaDataType a_type, int lda,
                            const void* b, cudaDataType b_type, int ldb, const void* beta, void* c,
                            cudaDataType c_type, int ldc, cublasComputeType_t sums,
                            cublasGemmAlgo_t /*algorithm*/) {
    return gemm_ex({__func__, "GEMM_EX ", 9, 12, 16}, {a_type, b_type, c_type, sums}, handle,
                   {m, n, k}, alpha, beta, {a, lda, 0, transa}, {b, ldb, 0, transb}, {c, ldc});
}

cublasStatus_t cublasGemmBatchedEx(CLINIC_GEMM_HEAD(void), const void* const* a,
                                   cudaDataType a_type, int lda, const void* const* b,
                                   cudaDataType b_type, int ldb, const void* beta, void* const* c,
                                   cudaDataType c_type, int ldc, int batches,
                                   cublasComputeType_t sums, cublasGemmAlgo_t /*algorithm*/) {
    return gemm_ex({__func__, "GEMM_EX ", 9, 12, 16, 0}, {a_type, b_type, c_type, sums}, handle,
                   {m, n, k}, alpha, beta, {a, lda, 0, transa}, {b, ldb, 0, transb}, {c, ldc},
                   {batches, true});
}

cublasStatus_t cublasGemmStridedBatchedEx(CLINIC_GEMM_HEAD(void), const void* a,
                                          cudaDataType a_type, int lda, long long a_stride,
                                          const void* b, cudaDataType b_type, int ldb,
                                          long long b_stride, const void* beta, void* c,
                                          cudaDataType c_type, int ldc, long long c_stride,
                                          int batches, cublasComputeType_t sums,
                                          cublasGemmAlgo_t /*algorithm*/) {
    return gemm_ex({__func__, "GEMM_EX ", 9, 13, 18, 0}, {a_type, b_type, c_type, sums}, handle,
                   {m, n, k}, alpha, beta, {a, lda, a_stride, transa}, {b, ldb, b_stride, transb},
                   {c, ldc, c_stride}, {batches});
}
}
#pragma GCC visibility pop

}  // namespace clinic::sim

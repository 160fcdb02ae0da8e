/// @file
/// The products of cuBLAS, by the names that programs call them. Each checks its arguments as the
/// real library does.
#include "simulator/libraries/cublas_arguments.hpp"
#include "simulator/libraries/cublas_handles.hpp"
#include "simulator/libraries/cublas_types.hpp"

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

constexpr GemmTypes all_halves = {CUDA_R_16F, CUDA_R_16F, CUDA_R_16F, CUBLAS_COMPUTE_16F};
constexpr GemmTypes all_floats = {CUDA_R_32F, CUDA_R_32F, CUDA_R_32F, CUBLAS_COMPUTE_32F};
constexpr GemmTypes all_doubles = {CUDA_R_64F, CUDA_R_64F, CUDA_R_64F, CUBLAS_COMPUTE_64F};

cublasStatus_t gemm(const Routine& routine, const GemmTypes& told, cublasHandle_t handle,
                    const Shape& shape, AnyPointer alpha, AnyPointer beta, const BlasArray& a,
                    const BlasArray& b, const BlasArray& c, const BlasBatch& batch = {}) {
    if (!accepts_handle(routine.name, handle)) return CUBLAS_STATUS_NOT_INITIALIZED;
    const std::optional<BlasTypes> types = accepted_types(routine.name, told, handle->math);
    if (!types) return CUBLAS_STATUS_NOT_SUPPORTED;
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
    const BlasProduct product{routine.name, *types, shape, alpha, beta, a, b, c, batch};
    return accepts_layout(product) ? queue_product(product, *handle) : CUBLAS_STATUS_NOT_SUPPORTED;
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
    constexpr ElementType type = type_of_number<Number>;
    return queue_product({name, {type, type, type}, shape, alpha, beta, a, x, y, {batches}, true},
                         *handle);
}

}  // namespace

#define CLINIC_DEFINE_GEMMS(letter, Number, types)                                             \
    CLINIC_GEMM(cublas##letter##gemm, Number) {                                                \
        return gemm({__func__, #letter "GEMM "}, types, handle, {m, n, k}, alpha, beta,        \
                    {a, lda, 0, transa}, {b, ldb, 0, transb}, {c, ldc});                       \
    }                                                                                          \
    CLINIC_GEMM_STRIDED(cublas##letter##gemmStridedBatched, Number) {                          \
        return gemm({__func__, #letter "gemmStridedBatched"}, types, handle, {m, n, k}, alpha, \
                    beta, {a, lda, a_stride, transa}, {b, ldb, b_stride, transb},              \
                    {c, ldc, c_stride}, {batches});                                            \
    }                                                                                          \
    CLINIC_GEMM_BATCHED(cublas##letter##gemmBatched, Number) {                                 \
        return gemm({__func__, #letter "gemmBatched"}, types, handle, {m, n, k}, alpha, beta,  \
                    {a, lda, 0, transa}, {b, ldb, 0, transb}, {c, ldc}, {batches, true});      \
    }
#define CLINIC_DEFINE_GEMVS(letter, Number)                                             \
    CLINIC_GEMV(cublas##letter##gemv, Number) {                                         \
        return gemv(__func__, handle, m, n, alpha, beta, {a, lda, 0, trans}, {x, incx}, \
                    {y, incy});                                                         \
    }                                                                                   \
    CLINIC_GEMV_STRIDED(cublas##letter##gemvStridedBatched, Number) {                   \
        return gemv(__func__, handle, m, n, alpha, beta, {a, lda, a_stride, trans},     \
                    {x, incx, x_stride}, {y, incy, y_stride}, batches);                 \
    }

#pragma GCC visibility push(default)
extern "C" {

CLINIC_DEFINE_GEMMS(S, float, all_floats)
CLINIC_DEFINE_GEMMS(D, double, all_doubles)
CLINIC_DEFINE_GEMMS(H, __half, all_halves)
CLINIC_DEFINE_GEMVS(S, float)
CLINIC_DEFINE_GEMVS(D, double)

cublasStatus_t cublasSgemmEx(CLINIC_GEMM_HEAD(float), CLINIC_ANY a, cudaDataType a_type, int lda,
                             CLINIC_ANY b, cudaDataType b_type, int ldb, const float* beta,
                             CLINIC_ANY c, cudaDataType c_type, int ldc) {
    return gemm({__func__, "SGEMM_EX "}, {a_type, b_type, c_type, CUBLAS_COMPUTE_32F}, handle,
                {m, n, k}, alpha, beta, {a, lda, 0, transa}, {b, ldb, 0, transb}, {c, ldc});
}

cublasStatus_t cublasGemmEx(CLINIC_GEMM_EX_HEAD, CLINIC_ANY a, cudaDataType a_type, int lda,
                            CLINIC_ANY b, cudaDataType b_type, int ldb, CLINIC_ANY beta,
                            CLINIC_ANY c, cudaDataType c_type, int ldc, cublasComputeType_t sums,
                            cublasGemmAlgo_t /*algorithm*/) {
    return gemm({__func__, "GEMM_EX ", 9, 12, 16}, {a_type, b_type, c_type, sums}, handle,
                {m, n, k}, alpha, beta, {a, lda, 0, transa}, {b, ldb, 0, transb}, {c, ldc});
}

cublasStatus_t cublasGemmBatchedEx(CLINIC_GEMM_EX_HEAD, const void* const* a, cudaDataType a_type,
                                   int lda, const void* const* b, cudaDataType b_type, int ldb,
                                   CLINIC_ANY beta, void* const* c, cudaDataType c_type, int ldc,
                                   int batches, cublasComputeType_t sums,
                                   cublasGemmAlgo_t /*algorithm*/) {
    return gemm({__func__, "GEMM_EX ", 9, 12, 16, 0}, {a_type, b_type, c_type, sums}, handle,
                {m, n, k}, alpha, beta, {a, lda, 0, transa}, {b, ldb, 0, transb}, {c, ldc},
                {batches, true});
}

cublasStatus_t cublasGemmStridedBatchedEx(CLINIC_GEMM_EX_HEAD, CLINIC_ANY a, cudaDataType a_type,
                                          int lda, long long a_stride, CLINIC_ANY b,
                                          cudaDataType b_type, int ldb, long long b_stride,
                                          CLINIC_ANY beta, CLINIC_ANY c, cudaDataType c_type,
                                          int ldc, long long c_stride, int batches,
                                          cublasComputeType_t sums,
                                          cublasGemmAlgo_t /*algorithm*/) {
    return gemm({__func__, "GEMM_EX ", 9, 13, 18, 0}, {a_type, b_type, c_type, sums}, handle,
                {m, n, k}, alpha, beta, {a, lda, a_stride, transa}, {b, ldb, b_stride, transb},
                {c, ldc, c_stride}, {batches});
}
}
#pragma GCC visibility pop

}  // namespace clinic::sim

/// @file
/// The types and calls of cuBLAS that the simulator has.
#pragma once

#include <type_traits>

#include "api_types.h"
#include "entry.h"

struct __half;  // NOLINT(bugprone-reserved-identifier): it is CUDA's name.

#define CUBLAS_VER_MAJOR 13
#define CUBLAS_VER_MINOR 0
#define CUBLAS_VERSION 130000

/// Calls `X(name, number, string)` for each status.
#define CLINIC_CUBLAS_STATUSES(X)                                                      \
    X(CUBLAS_STATUS_SUCCESS, 0, "success")                                             \
    X(CUBLAS_STATUS_NOT_INITIALIZED, 1, "the library was not initialized")             \
    X(CUBLAS_STATUS_ALLOC_FAILED, 3, "the resource allocation failed")                 \
    X(CUBLAS_STATUS_INVALID_VALUE, 7,                                                  \
      "an unsupported value or parameter was passed to the function")                  \
    X(CUBLAS_STATUS_ARCH_MISMATCH, 8,                                                  \
      "the function requires an architectural feature absent from the device")         \
    X(CUBLAS_STATUS_MAPPING_ERROR, 11, "an access to GPU memory space failed")         \
    X(CUBLAS_STATUS_EXECUTION_FAILED, 13, "the function failed to launch on the GPU")  \
    X(CUBLAS_STATUS_INTERNAL_ERROR, 14, "an internal operation failed")                \
    X(CUBLAS_STATUS_NOT_SUPPORTED, 15, "the requested functionality is not supported") \
    X(CUBLAS_STATUS_LICENSE_ERROR, 16, "the license check failed")

/// What a call returns.
enum cublasStatus_t : unsigned {
#define CLINIC_ENUMERATOR(name, number, string) name = (number),
    CLINIC_CUBLAS_STATUSES(CLINIC_ENUMERATOR)
#undef CLINIC_ENUMERATOR
};

using cublasHandle_t = struct cublasContext*;
using cublasDataType_t = cudaDataType;

enum cublasOperation_t : unsigned { CUBLAS_OP_N, CUBLAS_OP_T, CUBLAS_OP_C, CUBLAS_OP_HERMITAN = 2 };
enum cublasPointerMode_t : unsigned { CUBLAS_POINTER_MODE_HOST, CUBLAS_POINTER_MODE_DEVICE };
enum cublasAtomicsMode_t { CUBLAS_ATOMICS_NOT_ALLOWED, CUBLAS_ATOMICS_ALLOWED };
enum cublasMath_t {
    CUBLAS_DEFAULT_MATH,
    CUBLAS_TENSOR_OP_MATH,
    CUBLAS_PEDANTIC_MATH,
    CUBLAS_TF32_TENSOR_OP_MATH,
    CUBLAS_FP32_EMULATED_BF16X9_MATH,
    CUBLAS_MATH_DISALLOW_REDUCED_PRECISION_REDUCTION = 16
};
enum cublasComputeType_t {
    CUBLAS_COMPUTE_16F = 64,
    CUBLAS_COMPUTE_16F_PEDANTIC,
    CUBLAS_COMPUTE_32F = 68,
    CUBLAS_COMPUTE_32F_PEDANTIC,
    CUBLAS_COMPUTE_64F,
    CUBLAS_COMPUTE_64F_PEDANTIC,
    CUBLAS_COMPUTE_32I,
    CUBLAS_COMPUTE_32I_PEDANTIC,
    CUBLAS_COMPUTE_32F_FAST_16F,
    CUBLAS_COMPUTE_32F_FAST_16BF,
    CUBLAS_COMPUTE_32F_FAST_TF32 = 77,
    CUBLAS_COMPUTE_32F_EMULATED_16BFX9
};
// clang-format off
enum cublasGemmAlgo_t {
    CUBLAS_GEMM_DEFAULT = -1, CUBLAS_GEMM_DFALT = -1,
    CUBLAS_GEMM_ALGO0, CUBLAS_GEMM_ALGO1, CUBLAS_GEMM_ALGO2, CUBLAS_GEMM_ALGO3, CUBLAS_GEMM_ALGO4,
    CUBLAS_GEMM_ALGO5, CUBLAS_GEMM_ALGO6, CUBLAS_GEMM_ALGO7, CUBLAS_GEMM_ALGO8, CUBLAS_GEMM_ALGO9,
    CUBLAS_GEMM_ALGO10, CUBLAS_GEMM_ALGO11, CUBLAS_GEMM_ALGO12, CUBLAS_GEMM_ALGO13,
    CUBLAS_GEMM_ALGO14, CUBLAS_GEMM_ALGO15, CUBLAS_GEMM_ALGO16, CUBLAS_GEMM_ALGO17,
    CUBLAS_GEMM_ALGO18, CUBLAS_GEMM_ALGO19, CUBLAS_GEMM_ALGO20, CUBLAS_GEMM_ALGO21,
    CUBLAS_GEMM_ALGO22, CUBLAS_GEMM_ALGO23,
    CUBLAS_GEMM_DEFAULT_TENSOR_OP = 99, CUBLAS_GEMM_DFALT_TENSOR_OP = 99,
    CUBLAS_GEMM_ALGO0_TENSOR_OP, CUBLAS_GEMM_ALGO1_TENSOR_OP, CUBLAS_GEMM_ALGO2_TENSOR_OP,
    CUBLAS_GEMM_ALGO3_TENSOR_OP, CUBLAS_GEMM_ALGO4_TENSOR_OP, CUBLAS_GEMM_ALGO5_TENSOR_OP,
    CUBLAS_GEMM_ALGO6_TENSOR_OP, CUBLAS_GEMM_ALGO7_TENSOR_OP, CUBLAS_GEMM_ALGO8_TENSOR_OP,
    CUBLAS_GEMM_ALGO9_TENSOR_OP, CUBLAS_GEMM_ALGO10_TENSOR_OP, CUBLAS_GEMM_ALGO11_TENSOR_OP,
    CUBLAS_GEMM_ALGO12_TENSOR_OP, CUBLAS_GEMM_ALGO13_TENSOR_OP, CUBLAS_GEMM_ALGO14_TENSOR_OP,
    CUBLAS_GEMM_ALGO15_TENSOR_OP, CUBLAS_GEMM_AUTOTUNE = 999
};
// clang-format on

namespace clinic::sim {

/// Stands for a `void*` parameter, and remembers what its argument pointed to.
struct AnyPointer {
    const void* address;            ///< The argument.
    const char* element = nullptr;  ///< The element_name of what it points to.

    /// From `void*`, or from null.
    CLINIC_INLINE AnyPointer(const void* pointer) : address(pointer) {}
    /// From any other pointer.
    template <typename Element>
    CLINIC_INLINE AnyPointer(const Element* pointer)
        : address(pointer), element(element_name<Element>) {}
    /// From an object that converts to one.
    template <typename Owner, std::enable_if_t<std::is_class_v<std::decay_t<Owner>> &&
                                                   std::is_convertible_v<Owner, const void*>,
                                               int> = 0>
    CLINIC_INLINE AnyPointer(Owner&& owner) : address(owner) {}
};

}  // namespace clinic::sim

/// The parameters that every gemm starts with.
#define CLINIC_GEMM_HEAD(Number)                                                             \
    cublasHandle_t handle, cublasOperation_t transa, cublasOperation_t transb, int m, int n, \
        int k, const Number *alpha
/// The same, for one that is told its types.
#define CLINIC_GEMM_EX_HEAD                                                                  \
    cublasHandle_t handle, cublasOperation_t transa, cublasOperation_t transb, int m, int n, \
        int k, CLINIC_ANY alpha
/// What such a gemm takes in the place of `void*`.
#define CLINIC_ANY ::clinic_sim::AnyPointer
/// @cond
// NOLINTBEGIN(bugprone-macro-parentheses): Number is a type.
// The heads of the calls that exist for several types.
#define CLINIC_GEMM(name, Number)                                                            \
    cublasStatus_t name(CLINIC_GEMM_HEAD(Number), const Number* a, int lda, const Number* b, \
                        int ldb, const Number* beta, Number* c, int ldc)
#define CLINIC_GEMM_STRIDED(name, Number)                                                       \
    cublasStatus_t name(CLINIC_GEMM_HEAD(Number), const Number* a, int lda, long long a_stride, \
                        const Number* b, int ldb, long long b_stride, const Number* beta,       \
                        Number* c, int ldc, long long c_stride, int batches)
#define CLINIC_GEMM_BATCHED(name, Number)                                                      \
    cublasStatus_t name(CLINIC_GEMM_HEAD(Number), const Number* const* a, int lda,             \
                        const Number* const* b, int ldb, const Number* beta, Number* const* c, \
                        int ldc, int batches)
#define CLINIC_GEMV(name, Number)                                                                 \
    cublasStatus_t name(cublasHandle_t handle, cublasOperation_t trans, int m, int n,             \
                        const Number* alpha, const Number* a, int lda, const Number* x, int incx, \
                        const Number* beta, Number* y, int incy)
#define CLINIC_GEMV_STRIDED(name, Number)                                                  \
    cublasStatus_t name(cublasHandle_t handle, cublasOperation_t trans, int m, int n,      \
                        const Number* alpha, const Number* a, int lda, long long a_stride, \
                        const Number* x, int incx, long long x_stride, const Number* beta, \
                        Number* y, int incy, long long y_stride, int batches)
#define CLINIC_GEAM(name, Number)                                                                  \
    cublasStatus_t name(cublasHandle_t handle, cublasOperation_t transa, cublasOperation_t transb, \
                        int m, int n, const Number* alpha, const Number* a, int lda,               \
                        const Number* beta, const Number* b, int ldb, Number* c, int ldc)
#define CLINIC_AXPY(name, Number)                                                           \
    cublasStatus_t name(cublasHandle_t handle, int n, const Number* alpha, const Number* x, \
                        int incx, Number* y, int incy)
#define CLINIC_SCAL(name, Number) \
    cublasStatus_t name(cublasHandle_t handle, int n, const Number* alpha, Number* x, int incx)
#define CLINIC_COPY(name, Number)                                                           \
    cublasStatus_t name(cublasHandle_t handle, int n, const Number* x, int incx, Number* y, \
                        int incy)
#define CLINIC_DOT(name, Number)                                                                  \
    cublasStatus_t name(cublasHandle_t handle, int n, const Number* x, int incx, const Number* y, \
                        int incy, Number* result)
#define CLINIC_NORM(name, Number) \
    cublasStatus_t name(cublasHandle_t handle, int n, const Number* x, int incx, Number* result)
// NOLINTEND(bugprone-macro-parentheses)
/// @endcond

#pragma GCC visibility push(default)
extern "C" {

// Handles and their settings.
const char* cublasGetStatusName(cublasStatus_t status);
const char* cublasGetStatusString(cublasStatus_t status);
cublasStatus_t cublasCreate(cublasHandle_t* handle);
cublasStatus_t cublasDestroy(cublasHandle_t handle);
cublasStatus_t cublasGetVersion(cublasHandle_t handle, int* version);
size_t cublasGetCudartVersion();
cublasStatus_t cublasSetStream(cublasHandle_t handle, cudaStream_t stream);
cublasStatus_t cublasGetStream(cublasHandle_t handle, cudaStream_t* stream);
cublasStatus_t cublasSetPointerMode(cublasHandle_t handle, cublasPointerMode_t mode);
cublasStatus_t cublasGetPointerMode(cublasHandle_t handle, cublasPointerMode_t* mode);
cublasStatus_t cublasSetMathMode(cublasHandle_t handle, cublasMath_t mode);
cublasStatus_t cublasGetMathMode(cublasHandle_t handle, cublasMath_t* mode);
cublasStatus_t cublasSetAtomicsMode(cublasHandle_t handle, cublasAtomicsMode_t mode);
cublasStatus_t cublasSetWorkspace(cublasHandle_t handle, void* workspace, size_t bytes);

// Copies. `each` is the size of an element.
cublasStatus_t cublasSetVector(int n, int each, const void* from, int from_step, void* to,
                               int to_step);
cublasStatus_t cublasGetVector(int n, int each, const void* from, int from_step, void* to,
                               int to_step);
cublasStatus_t cublasSetVectorAsync(int n, int each, const void* from, int from_step, void* to,
                                    int to_step, cudaStream_t stream);
cublasStatus_t cublasGetVectorAsync(int n, int each, const void* from, int from_step, void* to,
                                    int to_step, cudaStream_t stream);
cublasStatus_t cublasSetMatrix(int rows, int cols, int each, const void* from, int from_step,
                               void* to, int to_step);
cublasStatus_t cublasGetMatrix(int rows, int cols, int each, const void* from, int from_step,
                               void* to, int to_step);
cublasStatus_t cublasSetMatrixAsync(int rows, int cols, int each, const void* from, int from_step,
                                    void* to, int to_step, cudaStream_t stream);
cublasStatus_t cublasGetMatrixAsync(int rows, int cols, int each, const void* from, int from_step,
                                    void* to, int to_step, cudaStream_t stream);

/// @cond
CLINIC_GEMM(cublasSgemm, float);
CLINIC_GEMM(cublasDgemm, double);
CLINIC_GEMM(cublasHgemm, __half);
CLINIC_GEMM_STRIDED(cublasSgemmStridedBatched, float);
CLINIC_GEMM_STRIDED(cublasDgemmStridedBatched, double);
CLINIC_GEMM_STRIDED(cublasHgemmStridedBatched, __half);
CLINIC_GEMM_BATCHED(cublasSgemmBatched, float);
CLINIC_GEMM_BATCHED(cublasDgemmBatched, double);
CLINIC_GEMM_BATCHED(cublasHgemmBatched, __half);
CLINIC_GEMV(cublasSgemv, float);
CLINIC_GEMV(cublasDgemv, double);
CLINIC_GEMV_STRIDED(cublasSgemvStridedBatched, float);
CLINIC_GEMV_STRIDED(cublasDgemvStridedBatched, double);
CLINIC_GEAM(cublasSgeam, float);
CLINIC_GEAM(cublasDgeam, double);
CLINIC_AXPY(cublasSaxpy, float);
CLINIC_AXPY(cublasDaxpy, double);
CLINIC_SCAL(cublasSscal, float);
CLINIC_SCAL(cublasDscal, double);
CLINIC_COPY(cublasScopy, float);
CLINIC_COPY(cublasDcopy, double);
CLINIC_DOT(cublasSdot, float);
CLINIC_DOT(cublasDdot, double);
CLINIC_NORM(cublasSnrm2, float);
CLINIC_NORM(cublasDnrm2, double);
CLINIC_NORM(cublasSasum, float);
CLINIC_NORM(cublasDasum, double);
/// @endcond

// Products that are told their types.
cublasStatus_t cublasSgemmEx(CLINIC_GEMM_HEAD(float), CLINIC_ANY a, cudaDataType a_type, int lda,
                             CLINIC_ANY b, cudaDataType b_type, int ldb, const float* beta,
                             CLINIC_ANY c, cudaDataType c_type, int ldc);
cublasStatus_t cublasGemmEx(CLINIC_GEMM_EX_HEAD, CLINIC_ANY a, cudaDataType a_type, int lda,
                            CLINIC_ANY b, cudaDataType b_type, int ldb, CLINIC_ANY beta,
                            CLINIC_ANY c, cudaDataType c_type, int ldc, cublasComputeType_t sums,
                            cublasGemmAlgo_t algorithm);
cublasStatus_t cublasGemmBatchedEx(CLINIC_GEMM_EX_HEAD, const void* const* a, cudaDataType a_type,
                                   int lda, const void* const* b, cudaDataType b_type, int ldb,
                                   CLINIC_ANY beta, void* const* c, cudaDataType c_type, int ldc,
                                   int batches, cublasComputeType_t sums,
                                   cublasGemmAlgo_t algorithm);
cublasStatus_t cublasGemmStridedBatchedEx(CLINIC_GEMM_EX_HEAD, CLINIC_ANY a, cudaDataType a_type,
                                          int lda, long long a_stride, CLINIC_ANY b,
                                          cudaDataType b_type, int ldb, long long b_stride,
                                          CLINIC_ANY beta, CLINIC_ANY c, cudaDataType c_type,
                                          int ldc, long long c_stride, int batches,
                                          cublasComputeType_t sums, cublasGemmAlgo_t algorithm);
}
#pragma GCC visibility pop

/// @file
/// The first interface of cuBLAS, which has one hidden handle and keeps its last status.
#pragma once

#include <utility>

#include "clinic/cublas_api.h"
#include "cuComplex.h"

// Programs, and the helper headers of NVIDIA's samples, test these to see what is included.
#define CUBLAS_API_H_
#define CUBLAS_H_

/// @cond
using cublasStatus = cublasStatus_t;

namespace clinic::sim {

inline cublasHandle_t hidden_handle = nullptr;
inline cublasStatus_t last_cublas_status = CUBLAS_STATUS_SUCCESS;

// The first call that needs the handle makes it.
inline cublasHandle_t the_handle() {
    if (hidden_handle == nullptr) cublasCreate(&hidden_handle);
    return hidden_handle;
}

inline cublasOperation_t operation_for(char letter) {
    if (letter == 'n' || letter == 'N') return CUBLAS_OP_N;
    if (letter == 't' || letter == 'T') return CUBLAS_OP_T;
    return letter == 'c' || letter == 'C' ? CUBLAS_OP_C : static_cast<cublasOperation_t>(-1);
}

inline void keep_status(cublasStatus_t status) {
    if (status != CUBLAS_STATUS_SUCCESS) last_cublas_status = status;
}

}  // namespace clinic::sim

inline cublasStatus_t cublasInit() {
    return clinic::sim::the_handle() ? CUBLAS_STATUS_SUCCESS : CUBLAS_STATUS_NOT_INITIALIZED;
}
inline cublasStatus_t cublasShutdown() {
    return cublasDestroy(std::exchange(clinic::sim::hidden_handle, nullptr));
}
inline cublasStatus_t cublasGetError() {
    // Asking for its name tells the checks that the program has seen a failure.
    cublasGetStatusName(clinic::sim::last_cublas_status);
    return std::exchange(clinic::sim::last_cublas_status, CUBLAS_STATUS_SUCCESS);
}
inline cublasStatus_t cublasSetKernelStream(cudaStream_t stream) {
    return cublasSetStream(clinic::sim::the_handle(), stream);
}
inline cublasStatus_t cublasAlloc(int count, int each, void** pointer, const char* spelling) {
    if (count <= 0 || each <= 0) return CUBLAS_STATUS_INVALID_VALUE;
    clinic::sim::name_next_allocation(spelling);
    return (cudaMalloc)(pointer, (size_t)count * each) == cudaSuccess ? CUBLAS_STATUS_SUCCESS
                                                                      : CUBLAS_STATUS_ALLOC_FAILED;
}
#define cublasAlloc(count, each, ...) cublasAlloc(count, each, __VA_ARGS__, #__VA_ARGS__)
inline cublasStatus_t cublasFree(void* pointer) {
    return cudaFree(pointer) == cudaSuccess ? CUBLAS_STATUS_SUCCESS : CUBLAS_STATUS_INTERNAL_ERROR;
}

#define CLINIC_FIRST_PRODUCTS(Number, gemm, gemv)                                                  \
    inline void gemm(char transa, char transb, int m, int n, int k, Number alpha, const Number* a, \
                     int lda, const Number* b, int ldb, Number beta, Number* c, int ldc) {         \
        using namespace clinic::sim;                                                               \
        keep_status(gemm(the_handle(), operation_for(transa), operation_for(transb), m, n, k,      \
                         &alpha, a, lda, b, ldb, &beta, c, ldc));                                  \
    }                                                                                              \
    inline void gemv(char trans, int m, int n, Number alpha, const Number* a, int lda,             \
                     const Number* x, int incx, Number beta, Number* y, int incy) {                \
        using namespace clinic::sim;                                                               \
        keep_status(gemv(the_handle(), operation_for(trans), m, n, &alpha, a, lda, x, incx, &beta, \
                         y, incy));                                                                \
    }
#define CLINIC_FIRST_SUMS(Number, axpy, scal, dot, nrm2)                                        \
    inline void axpy(int n, Number alpha, const Number* x, int incx, Number* y, int incy) {     \
        clinic::sim::keep_status(axpy(clinic::sim::the_handle(), n, &alpha, x, incx, y, incy)); \
    }                                                                                           \
    inline void scal(int n, Number alpha, Number* x, int incx) {                                \
        clinic::sim::keep_status(scal(clinic::sim::the_handle(), n, &alpha, x, incx));          \
    }                                                                                           \
    inline Number dot(int n, const Number* x, int incx, const Number* y, int incy) {            \
        Number sum = 0;                                                                         \
        clinic::sim::keep_status(dot(clinic::sim::the_handle(), n, x, incx, y, incy, &sum));    \
        return sum;                                                                             \
    }                                                                                           \
    inline Number nrm2(int n, const Number* x, int incx) {                                      \
        Number norm = 0;                                                                        \
        clinic::sim::keep_status(nrm2(clinic::sim::the_handle(), n, x, incx, &norm));           \
        return norm;                                                                            \
    }
CLINIC_FIRST_SUMS(float, cublasSaxpy, cublasSscal, cublasSdot, cublasSnrm2)
CLINIC_FIRST_SUMS(double, cublasDaxpy, cublasDscal, cublasDdot, cublasDnrm2)
CLINIC_FIRST_PRODUCTS(float, cublasSgemm, cublasSgemv)
CLINIC_FIRST_PRODUCTS(double, cublasDgemm, cublasDgemv)
/// @endcond

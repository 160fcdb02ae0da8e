/// @file
/// The simulator's stand-in for cuBLAS: its products of real numbers, and what they need.
#pragma once

#include "clinic/cublas_api.h"
#include "cuComplex.h"
#include "cuda_bf16.h"

// Programs, and the helper headers of NVIDIA's samples, test these to see what is included.
#define CUBLAS_API_H_
#define CUBLAS_V2_H_

/// @cond
#define cublasCreate_v2 cublasCreate
#define cublasDestroy_v2 cublasDestroy
#define cublasSetStream_v2 cublasSetStream
#define cublasSetPointerMode_v2 cublasSetPointerMode
#define cublasSgemm_v2 cublasSgemm
#define cublasDgemm_v2 cublasDgemm
#define cublasGetStream_v2 cublasGetStream
#define cublasSgemv_v2 cublasSgemv
#define cublasDgemv_v2 cublasDgemv

// Before CUDA 11, an element type named the type of the sums too.
namespace clinic::sim {
inline cublasComputeType_t sums_in(cudaDataType type) {
    if (type == CUDA_R_32F || type == CUDA_C_32F) return CUBLAS_COMPUTE_32F;
    if (type == CUDA_R_64F || type == CUDA_C_64F) return CUBLAS_COMPUTE_64F;
    return type == CUDA_R_32I ? CUBLAS_COMPUTE_32I : CUBLAS_COMPUTE_16F;
}
}  // namespace clinic::sim

inline cublasStatus_t cublasGemmEx(CLINIC_GEMM_EX_HEAD, CLINIC_ANY a, cudaDataType a_type, int lda,
                                   CLINIC_ANY b, cudaDataType b_type, int ldb, CLINIC_ANY beta,
                                   CLINIC_ANY c, cudaDataType c_type, int ldc, cudaDataType sums,
                                   cublasGemmAlgo_t algorithm) {
    return cublasGemmEx(handle, transa, transb, m, n, k, alpha, a, a_type, lda, b, b_type, ldb,
                        beta, c, c_type, ldc, clinic::sim::sums_in(sums), algorithm);
}
inline cublasStatus_t cublasGemmBatchedEx(CLINIC_GEMM_EX_HEAD, const void* const* a,
                                          cudaDataType a_type, int lda, const void* const* b,
                                          cudaDataType b_type, int ldb, CLINIC_ANY beta,
                                          void* const* c, cudaDataType c_type, int ldc, int batches,
                                          cudaDataType sums, cublasGemmAlgo_t algorithm) {
    return cublasGemmBatchedEx(handle, transa, transb, m, n, k, alpha, a, a_type, lda, b, b_type,
                               ldb, beta, c, c_type, ldc, batches, clinic::sim::sums_in(sums),
                               algorithm);
}
inline cublasStatus_t cublasGemmStridedBatchedEx(CLINIC_GEMM_EX_HEAD, CLINIC_ANY a,
                                                 cudaDataType a_type, int lda, long long a_stride,
                                                 CLINIC_ANY b, cudaDataType b_type, int ldb,
                                                 long long b_stride, CLINIC_ANY beta, CLINIC_ANY c,
                                                 cudaDataType c_type, int ldc, long long c_stride,
                                                 int batches, cudaDataType sums,
                                                 cublasGemmAlgo_t algorithm) {
    return cublasGemmStridedBatchedEx(handle, transa, transb, m, n, k, alpha, a, a_type, lda,
                                      a_stride, b, b_type, ldb, b_stride, beta, c, c_type, ldc,
                                      c_stride, batches, clinic::sim::sums_in(sums), algorithm);
}
/// @endcond

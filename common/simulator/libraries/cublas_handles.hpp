/// @file
/// The handles of cuBLAS, and its statuses.
#pragma once

#include <string>

#include "simulator/include/clinic/cublas_api.h"

/// What a handle points to.
struct cublasContext {
    cudaStream_t stream = nullptr;                            ///< Where its work is queued.
    cublasPointerMode_t pointers = CUBLAS_POINTER_MODE_HOST;  ///< Where alpha and beta are.
    cublasMath_t math = CUBLAS_DEFAULT_MATH;                  ///< Whether floats go through TF32.
    bool destroyed = false;                                   ///< The program has destroyed it.
};

namespace clinic::sim {

/// Such as "CUBLAS_STATUS_INVALID_VALUE".
const char* cublas_status_name(cublasStatus_t status);

/// Turns a call down, and returns `status`. The other parameters are those of a LibraryRefusal.
cublasStatus_t refuse_cublas(const char* name, cublasStatus_t status, std::string reason,
                             std::string advice = "");

/// Whether a call may use a handle. If not, it has been turned down.
bool accepts_handle(const char* name, cublasHandle_t handle);

}  // namespace clinic::sim

/// @file
/// The copies of cuBLAS. They are the runtime's own, under other names.
#include <optional>
#include <string_view>

#include "simulator/include/clinic/api.h"
#include "simulator/libraries/cublas_arguments.hpp"
#include "simulator/libraries/cublas_handles.hpp"
#include "simulator/runtime/call.hpp"
#include "support/format.hpp"

namespace clinic::sim {
namespace {

/// A matrix to copy. A vector is a matrix of one row.
struct Columns {
    int rows;
    int cols;
    int each;
    const void* from;
    int from_step;
    void* to;
    int to_step;
};

cublasStatus_t copy_columns(const char* name, const Columns& columns, cudaMemcpyKind kind,
                            std::optional<cudaStream_t> stream = std::nullopt) {
    const auto [rows, cols, each, from, from_step, to, to_step] = columns;
    if (each <= 0 || from_step <= 0 || to_step <= 0) {
        return refuse_cublas(name, CUBLAS_STATUS_INVALID_VALUE,
                             sformat("the element's size and the two steps are {}, {} and {}, but "
                                     "must be positive",
                                     each, from_step, to_step));
    }
    if (rows < 0 || cols < 0) {
        const bool is_vector = std::string_view(name).find("Vector") != std::string_view::npos;
        return refuse_cublas(name,
                             is_vector ? CUBLAS_STATUS_MAPPING_ERROR : CUBLAS_STATUS_INVALID_VALUE,
                             "it is given a negative size");
    }
    if (cols > 0 && (from_step < rows || to_step < rows)) {
        return refuse_cublas(
            name, CUBLAS_STATUS_MAPPING_ERROR,
            sformat("its leading dimensions are {} and {}, but must be at least {}", from_step,
                    to_step, rows),
            leading_rule);
    }

    const InLibrary library(name, cublas_status_name(CUBLAS_STATUS_MAPPING_ERROR));
    const std::size_t size = each;
    cudaError_t status = cudaSuccess;
    if (from_step == rows && to_step == rows) {
        const std::size_t bytes = size * rows * cols;
        status = stream ? cudaMemcpyAsync(to, from, bytes, kind, *stream)
                        : cudaMemcpy(to, from, bytes, kind);
    } else if (stream) {
        status = cudaMemcpy2DAsync(to, size * to_step, from, size * from_step, size * rows, cols,
                                   kind, *stream);
    } else {
        status = cudaMemcpy2D(to, size * to_step, from, size * from_step, size * rows, cols, kind);
    }
    return status == cudaSuccess ? CUBLAS_STATUS_SUCCESS : CUBLAS_STATUS_MAPPING_ERROR;
}

}  // namespace

#pragma GCC visibility push(default)
extern "C" {

cublasStatus_t cublasSetVector(int n, int each, const void* from, int from_step, void* to,
                               int to_step) {
    return copy_columns(__func__, {1, n, each, from, from_step, to, to_step},
                        cudaMemcpyHostToDevice);
}

cublasStatus_t cublasGetVector(int n, int each, const void* from, int from_step, void* to,
                               int to_step) {
    return copy_columns(__func__, {1, n, each, from, from_step, to, to_step},
                        cudaMemcpyDeviceToHost);
}

cublasStatus_t cublasSetVectorAsync(int n, int each, const void* from, int from_step, void* to,
                                    int to_step, cudaStream_t stream) {
    return copy_columns(__func__, {1, n, each, from, from_step, to, to_step},
                        cudaMemcpyHostToDevice, stream);
}

cublasStatus_t cublasGetVectorAsync(int n, int each, const void* from, int from_step, void* to,
                                    int to_step, cudaStream_t stream) {
    return copy_columns(__func__, {1, n, each, from, from_step, to, to_step},
                        cudaMemcpyDeviceToHost, stream);
}

cublasStatus_t cublasSetMatrix(int rows, int cols, int each, const void* from, int from_step,
                               void* to, int to_step) {
    return copy_columns(__func__, {rows, cols, each, from, from_step, to, to_step},
                        cudaMemcpyHostToDevice);
}

cublasStatus_t cublasGetMatrix(int rows, int cols, int each, const void* from, int from_step,
                               void* to, int to_step) {
    return copy_columns(__func__, {rows, cols, each, from, from_step, to, to_step},
                        cudaMemcpyDeviceToHost);
}

cublasStatus_t cublasSetMatrixAsync(int rows, int cols, int each, const void* from, int from_step,
                                    void* to, int to_step, cudaStream_t stream) {
    return copy_columns(__func__, {rows, cols, each, from, from_step, to, to_step},
                        cudaMemcpyHostToDevice, stream);
}

cublasStatus_t cublasGetMatrixAsync(int rows, int cols, int each, const void* from, int from_step,
                                    void* to, int to_step, cudaStream_t stream) {
    return copy_columns(__func__, {rows, cols, each, from, from_step, to, to_step},
                        cudaMemcpyDeviceToHost, stream);
}
}
#pragma GCC visibility pop

}  // namespace clinic::sim

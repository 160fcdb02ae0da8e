/// @file
/// Which types of matrices and of sums go together in a gemm.
#pragma once

#include <optional>

#include "simulator/libraries/cublas_product.hpp"

namespace clinic::sim {

/// The types that a gemm is told.
struct GemmTypes {
    cudaDataType a;            ///< That of A.
    cudaDataType b;            ///< That of B.
    cudaDataType c;            ///< That of C.
    cublasComputeType_t sums;  ///< What it adds up in.
};

/// What they come to in a math mode. If they do not go together, the call has been turned down
/// with CUBLAS_STATUS_NOT_SUPPORTED. Complex numbers end the run.
std::optional<BlasTypes> accepted_types(const char* name, const GemmTypes& types,
                                        cublasMath_t math);

/// Whether the real library has a kernel for a product's steps and addresses, which it asks only
/// of bytes that are summed in ints. If not, the call has been turned down likewise.
bool accepts_layout(const BlasProduct& product);

}  // namespace clinic::sim

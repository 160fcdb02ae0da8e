/// @file
/// Turns a gemm or a gemv into work for the simulated device.
#pragma once

#include "matrix/element_type.hpp"
#include "matrix/shape.hpp"
#include "simulator/libraries/cublas_handles.hpp"

namespace clinic::sim {

/// A matrix or a vector, as a call is given it. Steps count elements.
struct BlasArray {
    const void* pointer = nullptr;              ///< To it, or to a table of pointers.
    int step = 0;                               ///< Its leading dimension, or a vector's increment.
    std::int64_t stride = 0;                    ///< From one of a batch to the next.
    cublasOperation_t operation = CUBLAS_OP_N;  ///< How the product takes it.

    /// Whether the product takes its transpose.
    [[nodiscard]] bool transposed() const { return operation != CUBLAS_OP_N; }
};

/// How many products a call asks for.
struct BlasBatch {
    int count = 1;           ///< How many.
    bool in_tables = false;  ///< Each array is a table of pointers, with one for each product.
};

/// C = alpha × A × B + beta × C, with sizes and steps that have been checked.
struct BlasProduct {
    const char* name = "";                    ///< Such as "cublasSgemm".
    ElementType type = ElementType::float32;  ///< That of all its numbers.
    Shape shape;                              ///< The sizes.
    const void* alpha = nullptr;              ///< On the host or the device, as the handle says.
    const void* beta = nullptr;               ///< Likewise.
    BlasArray a;                              ///< The left input.
    BlasArray b;                              ///< The right input.
    BlasArray c;                              ///< The output.
    BlasBatch batch;                          ///< How many there are.
    bool of_vectors = false;                  ///< B and C are the x and y of a gemv.
};

/// Queues a product in the handle's stream, and returns the call's status.
cublasStatus_t queue_product(const BlasProduct& product, const cublasContext& handle);

}  // namespace clinic::sim

/// @file
/// Turns a gemm or a gemv into work for the simulated device.
#pragma once

#include "matrix/element_type.hpp"
#include "matrix/shape.hpp"
#include "simulator/libraries/cublas_operands.hpp"

namespace clinic::sim {

/// How many products a call asks for.
struct BlasBatch {
    int count = 1;           ///< How many.
    bool in_tables = false;  ///< Each array is a table of pointers, with one for each product.
};

/// The types of a product's numbers.
struct BlasTypes {
    ElementType inputs;  ///< Of A and B.
    ElementType output;  ///< Of C.
    ElementType sums;    ///< Of the sums, and of alpha and beta.
    bool tf32 = false;   ///< The inputs are floats that are rounded to TF32 first.
};

/// C = alpha × A × B + beta × C, with sizes and steps that have been checked.
struct BlasProduct {
    const char* name = "";    ///< Such as "cublasSgemm".
    BlasTypes types;          ///< Those of its numbers.
    Shape shape;              ///< The sizes.
    AnyPointer alpha;         ///< On the host or the device, as the handle says.
    AnyPointer beta;          ///< Likewise.
    BlasArray a;              ///< The left input.
    BlasArray b;              ///< The right input.
    BlasArray c;              ///< The output.
    BlasBatch batch;          ///< How many there are.
    bool of_vectors = false;  ///< B and C are the x and y of a gemv.
};

/// Queues a product in the handle's stream, and returns the call's status.
cublasStatus_t queue_product(const BlasProduct& product, const cublasContext& handle);

}  // namespace clinic::sim

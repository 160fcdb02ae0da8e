/// @file
/// Turns the arrays and factors that a call of cuBLAS is given into operands.
#pragma once

#include "simulator/libraries/cublas_handles.hpp"
#include "simulator/libraries/work.hpp"

namespace clinic::sim {

/// A matrix or a vector, as a call is given it. Steps count elements.
struct BlasArray {
    AnyPointer pointer;                         ///< To it, or to a table of pointers.
    int step = 0;                               ///< Its leading dimension, or a vector's increment.
    std::int64_t stride = 0;                    ///< From one of a batch to the next.
    cublasOperation_t operation = CUBLAS_OP_N;  ///< How the call takes it.

    /// Whether the call takes its transpose.
    [[nodiscard]] bool transposed() const { return operation != CUBLAS_OP_N; }
};

/// How a call indexes an array, and which memory that comes to.
struct BlasView {
    Layout layout;           ///< Its steps, after any transposing.
    LibraryOperand operand;  ///< Its memory, not yet examined().
    std::int64_t first = 0;  ///< Its element (0, 0), counted from the pointer.
};

/// The element type of a call whose name starts with S or D.
template <typename Number>
inline constexpr ElementType type_of_number =
    std::is_same_v<Number, float> ? ElementType::float32 : ElementType::float64;

/// `rows` and `cols` are the sizes that the call sees, after any transposing.
BlasView matrix_view(const char* role, ElementType type, const BlasArray& array, std::int64_t rows,
                     std::int64_t cols, int batches = 1);

/// A vector, as one column. With a negative increment it starts at its far end.
BlasView vector_view(const char* role, ElementType type, const BlasArray& array,
                     std::int64_t length, int batches = 1);

/// Reads alpha or beta. It becomes an operand if the device is to read it, or is where it lies, or
/// if it is of another type.
double read_factor(LibraryWork& work, const char* role, AnyPointer pointer, ElementType type,
                   cublasPointerMode_t mode);

/// Turns a call down for a null pointer.
cublasStatus_t refuse_null(const char* name, const char* role);

/// Queues work in the handle's stream, and returns the call's status.
cublasStatus_t submit_to_cublas(const LibraryWork& work, const cublasContext& handle,
                                const std::function<void()>& compute);

}  // namespace clinic::sim

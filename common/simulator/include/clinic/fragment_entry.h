/// @file
/// The functions of the simulator's library that `mma.h` calls.
#pragma once

#include "entry.h"

#pragma GCC visibility push(default)
namespace clinic::sim {

/// The part that a matrix plays in a product.
enum class Role { a, b, sums };

/// What a fragment can hold. A float in A or B is a TF32.
enum class FragmentType { float16, bfloat16, float32, float64, int8, uint8, int32 };

/// What a fragment's type says, but for its layout.
struct FragmentKind {
    Role role;          ///< Which matrix it is a part of.
    int m;              ///< The rows of A and of the sums.
    int n;              ///< The columns of B and of the sums.
    int k;              ///< The columns of A, and the rows of B.
    FragmentType type;  ///< What it holds.
    int elements;       ///< How many a lane has. Some fragments hold each several times.
};

/// The running lane's part in `load_matrix_sync`.
void load_fragment(const FragmentKind& kind, void* elements, const void* from,
                   unsigned leading_dimension, bool by_columns);

/// Its part in `store_matrix_sync`.
void store_fragment(const FragmentKind& kind, const void* elements, void* to,
                    unsigned leading_dimension, bool by_columns);

/// Its part in `mma_sync`.
void multiply_add(const FragmentKind& factors, FragmentType c_type, FragmentType d_type,
                  bool saturate, void* d, const void* a, const void* b, const void* c);

}  // namespace clinic::sim
#pragma GCC visibility pop

/// @file
/// Volta's `mma.sync.m8n8k4` on halves, which later cards still run. Lanes 0 to 3 with 16 to 19 are
/// a quad pair, and so on; each of the four pairs multiplies matrices of its own.
#pragma once

#include "simulator/runtime/tensor_core.hpp"

namespace clinic::sim::ptx {

/// Which way the elements of a lane run.
struct QuadLayout {
    bool a_by_rows = true;   ///< In A.
    bool b_by_rows = false;  ///< In B.
};

/// Like multiply_fragments(), for this instruction.
void multiply_in_quad_pairs(const Mma& mma, QuadLayout layout, void* code, void* d, const void* a,
                            const void* b, const void* c);

}  // namespace clinic::sim::ptx

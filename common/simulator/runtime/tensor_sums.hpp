/// @file
/// The arithmetic of an H100's tensor cores, to the last bit.
#pragma once

#include <array>
#include <functional>

#include "simulator/runtime/tensor_core.hpp"

namespace clinic::sim {

/// A small matrix, row after row with no gaps. A double holds every type's values exactly.
using DenseTile = std::array<double, 512>;

/// Adds A × B to `sums`. What is left to do is to round them to the type of D.
void add_products(const Mma& mma, const DenseTile& a, const DenseTile& b, DenseTile& sums);

/// What the tensor cores do. An experiment may put its own function in the place of add_products().
extern std::function<void(const Mma&, const DenseTile& a, const DenseTile& b, DenseTile& sums)>
    tensor_arithmetic;

}  // namespace clinic::sim

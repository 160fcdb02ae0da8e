/// @file
/// `nvcc-refuses`: code that the host's compiler takes, since CUDA's keywords mean nothing to it.
#pragma once

#include <vector>

#include "simulator/driver/outline.hpp"

namespace clinic::sim {

/// What nvcc surely refuses. `variable_arrays` are the lines with an array of run-time length.
std::vector<Finding> refused_code(const Outline& outline,
                                  const std::vector<SourceLine>& variable_arrays);

}  // namespace clinic::sim

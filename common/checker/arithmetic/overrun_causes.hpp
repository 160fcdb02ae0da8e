/// @file
/// Why a launch that aims at a product went outside one of its matrices.
#pragma once

#include "checker/arithmetic/explanation.hpp"
#include "checker/arithmetic/footprint.hpp"
#include "protocol/spec.hpp"

namespace clinic::checker {

/// The cause, if two buffers have the sizes of a product and the launch uses the third as if it had
/// too. That one has this `role` among the matrices and this `name`, and was used up to the byte at
/// `furthest`.
std::optional<Explanation> explain_small_buffer(const sim::Launch& launch,
                                                const std::optional<ProductSpec>& spec,
                                                const Matrices& matrices, std::size_t role,
                                                const std::string& name, std::uintptr_t furthest);

/// The one cause that the footprints show, if any, for leaving the matrix with this `role`.
std::optional<Explanation> explain_walk(const Footprints& footprints, std::size_t role);

}  // namespace clinic::checker

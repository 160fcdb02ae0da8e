/// @file
/// Takes the footprints of a launch by running parts of it again, and asks what they show.
#pragma once

#include <functional>

#include "checker/arithmetic/explanation.hpp"
#include "checker/arithmetic/footprint.hpp"
#include "protocol/spec.hpp"

namespace clinic::checker {

/// The arrays that a launch is given, if they are three whole buffers. `written` is one that it is
/// known to have written beside, or null.
std::optional<Matrices> matrices_of(const sim::Launch& launch,
                                    const sim::Region* written = nullptr);

/// Asks a question in an experiment. There is no answer for a launch that is not known to aim at a
/// product of these matrices.
std::optional<Explanation> explain_by_footprints(
    sim::Launch& launch, const std::optional<ProductSpec>& spec,
    const std::optional<Matrices>& matrices,
    const std::function<std::optional<Explanation>(const Footprints&)>& question);

/// Why a launch that has ended left cells of its output unwritten.
std::optional<Explanation> explain_missing_cells(sim::Launch& launch,
                                                 const std::optional<ProductSpec>& spec);

/// Why several threads of a launch that has ended stored to one element of this array.
std::optional<Explanation> explain_shared_cells(sim::Launch& launch,
                                                const std::optional<ProductSpec>& spec,
                                                const sim::Region& region);

}  // namespace clinic::checker

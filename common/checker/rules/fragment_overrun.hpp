/// @file
/// Why the load or the store of a fragment left its matrix, or overlapped itself.
#pragma once

#include "checker/findings/findings.hpp"
#include "checker/product/footprint.hpp"
#include "simulator/runtime/fragments.hpp"

namespace clinic::checker {

/// The cause that the product's sizes show, if any, for a fragment of one of the Matrices.
std::optional<Explanation> explain_fragment_overrun(const Footprints& footprints,
                                                    std::size_t matrix,
                                                    const sim::FragmentMove& move);

/// If this instruction stores a fragment whose lines overlap, the explanation of its race.
std::optional<Explanation> explain_overlapping_lines(std::uintptr_t code);

}  // namespace clinic::checker

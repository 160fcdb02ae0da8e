/// @file
/// Why the load or the store of a fragment left its matrix, or met another.
#pragma once

#include "checker/findings/findings.hpp"
#include "checker/product/replayed_footprints.hpp"
#include "simulator/runtime/fragments.hpp"
#include "simulator/runtime/observer.hpp"

namespace clinic::checker {

/// The cause that the product's sizes show, if any, for a fragment of one of the Matrices.
std::optional<Explanation> explain_fragment_overrun(const Footprints& footprints,
                                                    const sim::Region& region,
                                                    const sim::FragmentMove& move);

/// If this access is part of a fragment's store, why another thread stores there too.
std::optional<Explanation> explain_fragment_race(sim::Launch& launch,
                                                 const std::optional<ProductSpec>& spec,
                                                 const sim::Access& access);

}  // namespace clinic::checker

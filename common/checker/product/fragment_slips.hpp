/// @file
/// The slips that only a kernel for the tensor cores can make: a wrong layout, a wrong leading
/// dimension, and a fragment that starts in the wrong place.
#pragma once

#include "checker/arithmetic/explanation.hpp"
#include "checker/product/evidence.hpp"

namespace clinic::checker {

/// How much a cell's terms, and the layouts that the kernel declares, speak for it having meant
/// this form. It is 0 without tensor cores.
double support_from_fragments(const DenseForm& form, std::int64_t cell, const FoundTerms& found);

/// The finding, if a cell has wrong elements of one input because of how a warp loads its tiles.
/// The input is 0 for Probe::a and 1 for Probe::b.
std::optional<Finding> misread_tile(const Probe& probe, const Mismatch& mismatch, int input);

/// What to do about a fragment of that input, if only the address of its tile is left to blame.
std::optional<Explanation> explain_tile_start(const Probe& probe, const Mismatch& mismatch,
                                              int input);

/// The finding, if a cell holds the sum of this other one because a fragment is stored transposed.
std::optional<Finding> misstored_tile(const Probe& probe, const Mismatch& mismatch,
                                      std::int64_t other);

}  // namespace clinic::checker

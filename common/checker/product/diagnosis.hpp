/// @file
/// From the terms of a wrong cell to the one slip that they show, and the line that has it.
#pragma once

#include "checker/product/evidence.hpp"

namespace clinic::checker {

/// The first line and the advice of the `wrong-product` finding for a mismatch. It has no advice
/// if the terms fit no known slip.
Finding diagnose(const Probe& probe, const Mismatch& mismatch);

}  // namespace clinic::checker

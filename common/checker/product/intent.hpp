/// @file
/// Tells a mistake from a choice, for a launch that fits no form of a product.
#pragma once

#include "checker/product/evidence.hpp"

namespace clinic::checker {

/// Whether there is evidence, beyond the buffers' sizes, that the launch aimed at this product.
bool was_meant(const Probe& probe, const Mismatch& mismatch);

/// Whether a launch departs from the plain product as one for a triangular, banded, symmetric or
/// zero-padded matrix would.
bool exploits_structure(Probe& probe, const Mismatch& mismatch);

/// Whether the program's own inputs both go on past the last term of a form, with nothing but
/// zeros.
bool ends_in_padding(Probe& probe, const Form& form);

}  // namespace clinic::checker

/// @file
/// Measures where a product with the right terms rounds to fewer digits than a float has.
#pragma once

#include "checker/product/probe.hpp"

namespace clinic::checker {

/// For a launch that computes a form: half or bfloat16, if it keeps its running sums in that.
std::optional<ElementType> short_sum_of(Probe& probe, const Form& form);

/// For such a launch: the coarsest short float that its factors, its terms or its result are
/// rounded to, if any. TF32 has the digits of a half, and counts as one.
std::optional<ElementType> short_factors_of(Probe& probe, const Form& form);

}  // namespace clinic::checker

/// @file
/// Measures where a product with the right terms rounds to fewer digits than a float has.
#pragma once

#include "checker/product/probe.hpp"

namespace clinic::checker {

/// For a launch that computes a form: half or bfloat16, if it keeps its running sums in that.
std::optional<ElementType> short_sum_of(Probe& probe, const Form& form);

/// For such a launch: how far a cell may be off on any inputs, as a share of TermSum::magnitude,
/// because its factors, its terms, its sum or its result are rounded to a short float or to TF32.
double coarse_error_of(Probe& probe, const Form& form, std::optional<ElementType> short_sum);

}  // namespace clinic::checker

/// @file
/// A product with the right terms can still add them up in the wrong type.
#pragma once

#include "checker/product/probe.hpp"
#include "protocol/finding.hpp"

namespace clinic::checker {

/// For a launch that computes `scale` times this form on small whole numbers: `wrong-product` if it
/// drops fractions, and `precision` if it loses digits or overflows. See short_sum_of().
std::optional<Finding> check_arithmetic(Probe& probe, const Form& form, double scale,
                                        std::optional<ElementType> short_sum);

}  // namespace clinic::checker

/// @file
/// Says in words which product a launch computes.
#pragma once

#include "checker/product/probe.hpp"
#include "protocol/finding.hpp"

namespace clinic::checker {

/// A form's sizes. The rows are along the outer of the axes that move one input only.
Shape shape_of(const Form& form);

/// The `product` note for a launch that computes `scale` times this form.
Finding describe_product(Probe& probe, const Form& form, double scale);

}  // namespace clinic::checker

/// @file
/// Says in words which product a launch computes.
#pragma once

#include "checker/product/extras.hpp"
#include "protocol/finding.hpp"

namespace clinic::checker {

/// A product, in words.
struct Description {
    Finding note;      ///< The `product` note.
    std::string text;  ///< For KernelResult::text.
};

/// Describes a launch that computes this form.
Description describe_product(const Probe& probe, const Form& form, const Extras& extras);

}  // namespace clinic::checker

/// @file
/// What a launch does to its sums before it stores them.
#pragma once

#include <string>

#include "checker/product/probe.hpp"
#include "checker/product/recipe.hpp"

namespace clinic::checker {

/// A cell is alpha × its sum + beta × its old value + the bias + the constant.
struct Extras {
    double alpha = 1;                      ///< The factor of the sum.
    double beta = 0;                       ///< That of the old value.
    Bias bias;                             ///< A further input.
    double constant = 0;                   ///< The same in every cell.
    bool rectified = false;                ///< A negative result is made 0.
    std::optional<ElementType> short_sum;  ///< The short float that its sums are kept in, if any.
    std::string doubt;                     ///< Not empty if more happens than this.
};

/// Measures them, for a launch whose sample is `scale` times a form.
Extras measure_extras(Probe& probe, const Form& form, double scale,
                      std::optional<ElementType> short_sum);

/// The recipe for such a launch, if there is one.
std::optional<Recipe> recipe_for(Probe& probe, const Form& form, const Extras& extras);

}  // namespace clinic::checker

/// @file
/// Tells a mistake from a choice: a sub-matrix, a batch, a convolution or a triangle is no bug.
#pragma once

#include "checker/product/evidence.hpp"

namespace clinic::checker {

/// What a fitted form amounts to.
enum class Reading {
    product,     ///< A pitched, partial or batched matrix product.
    no_product,  ///< Something else: element by element, dot products, a sliding window.
    suspect,     ///< What a slip in a product's indices or bounds would give.
};

/// Judges a form that is none of the `dense` ones.
Reading read_form(const Probe& probe, const Form& form, const std::vector<DenseForm>& dense);

/// The dense form that a launch misses only because it was given m or n in place of k, if any.
const DenseForm* lost_to_a_wrong_k(const Probe& probe, const Form& form,
                                   const std::vector<DenseForm>& dense);

/// Whether a form's output has gaps that the program asked for.
bool pads_its_output(const Probe& probe, const Form& form);

/// Whether a launch that wrote only part of a dense product was asked for just that part.
bool leaves_cells_on_purpose(const Probe& probe, const DenseForm& form);

/// Whether there is evidence, beyond the buffers' sizes, that the launch aimed at this product.
bool was_meant(const Probe& probe, const Mismatch& mismatch);

/// Whether a launch departs from the plain product as one for a triangular, banded, symmetric or
/// zero-padded matrix would.
bool exploits_structure(Probe& probe, const Mismatch& mismatch);

}  // namespace clinic::checker

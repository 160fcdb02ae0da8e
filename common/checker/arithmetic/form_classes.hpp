/// @file
/// Tells a slip from a choice by a form's steps and the launch's arguments: a sub-matrix, a batch,
/// a convolution or a triangle is no bug.
#pragma once

#include "checker/arithmetic/cells.hpp"
#include "checker/arithmetic/form.hpp"
#include "simulator/runtime/launch.hpp"

namespace clinic::checker {

/// What a fitted form amounts to.
enum class FormClass {
    product,     ///< A pitched, partial or batched matrix product.
    no_product,  ///< Something else: element by element, dot products, a sliding window.
    suspect,     ///< What a slip in a product's indices or bounds would give.
};

/// Judges a form that is none of the `dense` ones.
FormClass classify_form(const sim::Launch& launch, const Numbers& a, const Numbers& b,
                        const Form& form, const std::vector<DenseForm>& dense);

/// The dense form that a launch misses only because it was given m or n in place of k, if any.
const DenseForm* lost_to_a_wrong_k(const sim::Launch& launch, const Form& form,
                                   const std::vector<DenseForm>& dense);

/// Whether a form's output has gaps that the program asked for.
bool pads_its_output(const sim::Launch& launch, const Form& form);

/// Whether a launch that wrote only part of a dense product was asked for just that part.
bool leaves_cells_on_purpose(const sim::Launch& launch, const Cells& cells, const DenseForm& form);

/// How many of a launch's arguments are this number.
std::int64_t times_passed(const sim::Launch& launch, std::int64_t value);

/// Whether these cells are about half of a square, and all on one side of its diagonal.
bool is_triangle(const DenseForm& form, const Cells& cells, std::int64_t out_of);

/// The range of k that a cell's terms cover, if it is one range and touches the diagonal.
std::optional<Pair> range_on_diagonal(const DenseForm& form, std::int64_t cell, const Terms& terms);

}  // namespace clinic::checker

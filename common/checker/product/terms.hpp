/// @file
/// Finds out which products a cell is the sum of, by asking the kernel.
#pragma once

#include "checker/product/probe.hpp"
#include "checker/product/tensor_flow.hpp"

namespace clinic::checker {

/// What a cell is made of.
struct FoundTerms {
    Terms terms;           ///< Its terms; if not complete, those with the lowest indices in `a`.
    bool complete = true;  ///< False if there were too many irregular ones to find them all.
    std::optional<std::array<Feed, 2>> feeds = {};  ///< Set if they went through the tensor cores.
};

/// The terms of one cell, whose value must be a sum of products. It overwrites both inputs.
///
/// With only a range of each input non-zero, the cell shows whether it has a term there that is not
/// yet known, so bisection finds the next one. After two terms, the rest are guessed to follow in
/// even steps, and only a break in that pattern needs another search.
///
/// Where both factors come from one buffer, they cannot be varied apart. The terms are then the
/// pairs that the cell's thread loads. Those of the tensor cores are followed through them.
FoundTerms find_terms(Probe& probe, std::int64_t cell);

/// For factors from one buffer: whether cells are the sums of the pairs that their threads load.
bool loads_add_up(Probe& probe);

/// Fits a Form to the launch, from the terms of a few cells. The fit is checked on the sample, and
/// comes with its scale.
std::optional<std::pair<Form, double>> fit_form(Probe& probe);

}  // namespace clinic::checker

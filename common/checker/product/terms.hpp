/// @file
/// Finds out which products a cell is the sum of, by asking the kernel.
#pragma once

#include "checker/arithmetic/group_testing.hpp"
#include "checker/product/probe.hpp"
#include "checker/product/tensor_flow.hpp"

namespace clinic::checker {

/// What a cell is made of.
struct FoundTerms : TermSearchResult {
    std::optional<std::array<Feed, 2>> feeds = {};  ///< Set if they went through the tensor cores.
};

/// The terms of one cell, whose value must be a sum of products. It overwrites both inputs.
/// They are found by test_groups().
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

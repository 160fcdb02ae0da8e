/// @file
/// Finds out which products a cell is the sum of, by asking the kernel.
#pragma once

#include "checker/arithmetic/group_testing.hpp"
#include "checker/arithmetic/matrix_view.hpp"
#include "checker/product/followed_sum.hpp"
#include "checker/product/probe.hpp"

namespace clinic::checker {

/// In an experiment: runs the blocks of these cells again, and follows each factor to its sum. The
/// cells come with their values, and must have writers. One that cannot be followed is left out.
/// `others` are the launch's further inputs.
///
/// Through the tensor cores that is exact (tensor_flow.hpp). Elsewhere it shows what a thread
/// loads, and guesses what it does with that (load_flow.hpp).
FollowedSums follow_sums(sim::Launch& launch, const Operands& operands,
                         const std::vector<Numbers>& others, const Sample& cells);

/// What a cell is made of.
struct FoundTerms : TermSearchResult {
    std::optional<std::array<Feed, 2>> feeds = {};  ///< Set if they went through the tensor cores.
};

/// The terms of one cell, whose value must be a sum of products. It overwrites both inputs.
///
/// No verdict may rest on a guess: a loop with `=` for `+=` loads all its terms, and keeps one. So
/// test_groups() measures them, unless follow_sums() is exact. Factors from one buffer cannot be
/// varied apart, and there the followed terms count if they make the cell's value.
FoundTerms find_terms(Probe& probe, std::int64_t cell);

/// For factors from one buffer: whether cells are the sums of the pairs that their threads load.
bool loads_add_up(Probe& probe);

/// Fits a Form to the launch, from the terms of a few cells. The fit is checked on the sample, and
/// comes with its scale.
std::optional<std::pair<Form, double>> fit_form(Probe& probe);

}  // namespace clinic::checker

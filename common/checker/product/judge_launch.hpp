/// @file
/// Decides what a launch computes. A false alarm costs more than a miss, so sums of products are
/// called wrong only where the buffers' sizes and the arguments show which product was meant.
#pragma once

#include "checker/product/probe.hpp"
#include "checker/product/recipe.hpp"
#include "protocol/simulation.hpp"

namespace clinic::checker {

/// What is known of a launch's output, apart from findings. It is plain data, to cross a pipe.
struct ProductResult {
    Verdict verdict = Verdict::none;  ///< What it computes.
    Shape shape;                      ///< Its sizes, or those it should have.
    std::int64_t row_step = 0;        ///< From row to row of the output; 0 if unknown.
    std::size_t output = 0;           ///< The output's region id.
    bool padded = false;              ///< It leaves parts of its output alone on purpose.
    bool short_of_cells = false;      ///< It is right as far as it goes, but leaves cells out.
    bool short_of_terms = false;      ///< Its error would be none if other launches added the rest.
    /// Its first finding holds only if the kernel is launched with no other arguments, as it would
    /// be in a loop over sizes.
    bool only_if_alone = false;
    bool surely_no_product = false;       ///< Its sums of products are of another sort.
    std::optional<Recipe> recipe = {};    ///< For a sampled launch: how to work out the rest.
    std::optional<Cell> wrong_cell = {};  ///< The cell that its finding is about.
    bool other_storage = false;           ///< It was meant for inputs that are not stored by rows.
};

/// A ProductResult, and the findings that go with it.
struct LaunchResult {
    ProductResult product;          ///< The facts.
    std::vector<Finding> findings;  ///< What to tell the learner.
    std::string text = {};          ///< For KernelResult::text.
};

/// In an experiment: finds the launch's inputs and output, and judges it.
LaunchResult judge_launch(sim::Launch& launch, const LaunchContext& context);

/// The result for a launch about which nothing can be said.
LaunchResult undecided(const sim::Launch& launch, const std::string& why);

}  // namespace clinic::checker

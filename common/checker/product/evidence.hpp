/// @file
/// The evidence that a product is wrong: one cell, the terms it should have and the terms it has.
#pragma once

#include "checker/product/terms.hpp"
#include "protocol/finding.hpp"

namespace clinic::checker {

/// How a launch differs from the dense product that it comes closest to.
struct Mismatch {
    DenseForm form;                         ///< That product.
    double scale = 1;                       ///< The weight of an ordinary term.
    std::vector<std::int64_t> wrong_cells;  ///< Those of the sample that differ.
    std::size_t right_cells = 0;            ///< How many of the sample do not.
    std::int64_t cell = 0;                  ///< The wrong cell that serves as evidence.
    FoundTerms found;                       ///< Its terms.
    std::int64_t most_terms = 0;            ///< The most that any cell which was searched has.
    bool loads_all = false;                 ///< Its tiles, or its thread, get all that it needs.
    Path path;                              ///< The way that data takes to it.
    bool hidden = false;                    ///< The program's own inputs give the right result.
};

/// Compares a launch with the `dense` forms, none of which it fits.
Mismatch find_mismatch(Probe& probe, const std::vector<DenseForm>& dense);

/// Whether the cell has nothing but some of the right terms.
bool only_lacks_terms(const Mismatch& mismatch);

/// A `wrong-product` error.
Finding slip_at(const sim::Place& place, std::string message, std::string advice = "",
                std::string lesson = "");

}  // namespace clinic::checker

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
    bool loads_all =
        false;            ///< All the elements that it should use reach its tiles, or its thread.
    Path path;            ///< The way that data takes to it.
    bool hidden = false;  ///< The program's own inputs give the right result.
};

/// Compares a launch with the `dense` forms, none of which it fits.
Mismatch find_mismatch(Probe& probe, const std::vector<DenseForm>& dense);

/// Whether the cell has nothing but some of the right terms.
bool only_lacks_terms(const Mismatch& mismatch);

/// The `wrong-product` finding for a mismatch.
Finding describe_mismatch(const Probe& probe, const Mismatch& mismatch);

/// The `wrong-product` finding for a launch that is given this k, where its buffers have `full`.
Finding describe_wrong_k(const Probe& probe, std::int64_t k, const Shape& full);

/// The `wrong-product` finding for a launch that reads an input, and makes no use of it.
Finding describe_unused(Probe& probe, const ProbeInput& unused);

/// The `wrong-product` warning for a launch that adds a constant to a right product.
Finding describe_constant(Probe& probe);

/// The `wrong-product` finding for a launch that never reads these inputs.
Finding describe_unread(const sim::Launch& launch, const Numbers& c,
                        const std::vector<std::string>& unread, std::int64_t k);

}  // namespace clinic::checker

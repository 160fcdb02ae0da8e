/// @file
/// Fits a Form to an output, from the terms of a few of its cells.
#pragma once

#include <functional>
#include <optional>

#include "checker/arithmetic/cells.hpp"
#include "checker/arithmetic/group_testing.hpp"

namespace clinic::checker {

/// A form of one cell, if its terms step evenly and weigh the same.
std::optional<Form> form_of(const TermSearchResult& found, std::int64_t cell);

/// What can be asked about an output's cells. Each question may replay a block.
struct CellQuestions {
    /// Some of a cell's terms, among them the first.
    std::function<Terms(std::int64_t cell)> first_terms;
    /// Whether a cell has the value that a form gives it.
    std::function<bool(const Form& form, std::int64_t cell)> agrees;
    /// If set, an axis is first tried at its longest, as a square's side, and at these lengths.
    std::optional<std::vector<std::int64_t>> likely_lengths = {};
};

/// Gives the form of the first of these cells the axes that reach the others: columns, rows and one
/// level of batches. Only the cells along the axes are asked about.
std::optional<Form> fit_axes(Form form, const Cells& cells, const CellQuestions& questions);

}  // namespace clinic::checker

/// @file
/// Which cell a figure marks.
#pragma once

#include "report/figure/figure.hpp"

namespace clinic::view {

/// The record in `trace` of the figure's cell, or else of the nearest cell that was followed; null
/// if none was. A figure of one launch that names no cell gets the one of the finding. Failing
/// that, it gets the one where its first launch goes most plainly wrong, or one well inside C.
const CellTrace* focus_cell(const Figure& figure, const Trace& trace);

}  // namespace clinic::view

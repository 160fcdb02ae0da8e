/// @file
/// A trace as text: what `--trace` and `--trace ROW,COL` print.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "protocol/trace.hpp"

namespace clinic {

/// Reads "ROW,COL", both counted from 0. Throws BadInput.
Cell parse_cell(std::string_view text);

/// Throws BadInput unless the cell lies in a result of this size. For callers that know the size
/// before they run anything.
void check_cell(const Cell& cell, std::int64_t rows, std::int64_t cols);

/// With no cell: the launch, which thread wrote each cell, the cells that none or several wrote,
/// and the accesses outside the matrices. With a cell, which the TraceRequest must have named: that
/// cell term by term. About a screen at any size, ending in a newline.
/// Throws BadInput if the cell lies outside C.
std::string trace_text(const Trace& trace, const std::optional<Cell>& cell = std::nullopt);

}  // namespace clinic

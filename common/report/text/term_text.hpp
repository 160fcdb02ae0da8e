/// @file
/// One cell of a trace as text, term by term.
#pragma once

#include <string>

#include "protocol/trace.hpp"

namespace clinic::view {

/// Who wrote the cell, and the way of each factor from A or B through the shared tiles.
std::string term_text(const Trace& trace, const Cell& cell);

}  // namespace clinic::view

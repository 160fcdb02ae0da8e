/// @file
/// Arithmetic as launches write it, such as `(N + 15) / 16, ceil(M / 16.0)`.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "simulator/driver/contents.hpp"

namespace clinic {

/// The values of a list of expressions, which may stand in `dim3(...)`. `names` gives the text of
/// each name's value; `block.x` and its like are looked up as `.x`. Throws BadInput.
std::vector<std::int64_t> evaluate(const std::string& text, const sim::Constants& names);

}  // namespace clinic

/// @file
/// Findings as the learner reads them.
#pragma once

#include <string>

#include "protocol/finding.hpp"

namespace clinic {

/// A finding as a compiler would print it, ending in a newline.
std::string to_text(const Finding& finding, bool colour);

}  // namespace clinic

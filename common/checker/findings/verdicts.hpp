/// @file
/// Collects the verdicts on launches and on a library's products.
#pragma once

#include <vector>

#include "protocol/simulation.hpp"

namespace clinic::checker {

/// Keeps a verdict. Later events may change it through the reference, which stays valid.
KernelResult& record_verdict(KernelResult verdict);

/// One for each name: its most weighty, and of equals the one with the most work.
std::vector<KernelResult> merged_verdicts();

}  // namespace clinic::checker

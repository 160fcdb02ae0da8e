/// @file
/// Collects the verdicts on launches and on a library's products.
#pragma once

#include <vector>

#include "protocol/simulation.hpp"

namespace clinic::checker {

/// Keeps a verdict. Later events may change it through the reference, which stays valid.
KernelVerdict& record_verdict(KernelVerdict verdict);

/// One for each name: its most weighty, and of equals the one with the most work.
std::vector<KernelVerdict> merged_verdicts();

}  // namespace clinic::checker

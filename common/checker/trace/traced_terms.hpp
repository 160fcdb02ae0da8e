/// @file
/// A cell's terms as a trace has them: by rows, columns, lines and the learner's names.
#pragma once

#include <vector>

#include "checker/arithmetic/matrix_view.hpp"
#include "protocol/trace.hpp"
#include "simulator/runtime/launch.hpp"

namespace clinic::checker {

/// In an experiment: fills in the terms that follow_sums() finds for these cells.
void recover_terms(sim::Launch& launch, const Operands& operands, std::vector<CellTrace>& cells);

}  // namespace clinic::checker

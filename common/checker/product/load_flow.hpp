/// @file
/// Follows elements of A and B, through shared memory, to the threads that multiply them.
///
/// The compiler shows loads and stores, not arithmetic. So a store to shared memory is taken to
/// hold the element that its thread loaded with that value, and a thread's nth load from A is taken
/// to be multiplied by its nth from B. Where that does not add up to the cell, as when a thread
/// computes several cells, only the loads from the cell's own row and column are paired.
#pragma once

#include "checker/arithmetic/matrix_view.hpp"
#include "checker/arithmetic/tolerance.hpp"
#include "checker/product/followed_sum.hpp"

namespace clinic::checker {

/// In an experiment: the sums of these cells, which must all have the same blocks.
FollowedSums follow_loads(sim::Launch& launch, const Operands& operands, const Sample& cells);

}  // namespace clinic::checker

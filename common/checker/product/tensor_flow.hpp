/// @file
/// Follows elements of A and B through the tensor cores, where the lane that loads a number is not
/// the one that uses it.
///
/// Each element that is loaded gets a serial number for a value, and so does each sum that the
/// tensor cores give out, in place of their arithmetic. What goes into an instruction then says
/// where it came from, and a cell says which instruction made it. No half or byte can hold a serial
/// number, so the block runs once for each digit.
#pragma once

#include <vector>

#include "checker/arithmetic/numbers.hpp"
#include "checker/product/followed_sum.hpp"

namespace clinic::checker {

/// In an experiment: the sums of these cells of `output`, which must all have the same blocks. The
/// first two `inputs` are the factors; any others are taken as 0. A cell is left out if it is not
/// simply one such sum from each block. The inputs are left as they were.
FollowedSums follow_tensor_sums(sim::Launch& launch, const std::vector<Numbers>& inputs,
                                const Numbers& output, const std::vector<std::int64_t>& cells);

}  // namespace clinic::checker

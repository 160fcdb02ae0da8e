/// @file
/// Follows elements of A and B through the tensor cores, where the lane that loads a number is not
/// the one that uses it.
///
/// Each element that is loaded gets a serial number for a value, and so does each sum that the
/// tensor cores give out, in place of their arithmetic. What goes into an instruction then says
/// where it came from, and a cell says which instruction made it. No half or byte can hold a serial
/// number, so the block runs once for each digit.
#pragma once

#include <array>
#include <optional>
#include <vector>

#include "checker/shadow/launch_arrays.hpp"
#include "simulator/runtime/block.hpp"

namespace clinic::checker {

/// The way of one factor to the tensor cores.
struct FactorPath {
    std::uintptr_t origin = 0;     ///< Its address in its input; 0 if it is none of that input's.
    bool is_zero = false;          ///< It has no origin because it is a 0.
    std::uint32_t loader = 0;      ///< The thread that read it there.
    std::uintptr_t load_code = 0;  ///< The instruction with which it did.
    const sim::Region* array = nullptr;  ///< The shared array that it went through, if any.
    std::uintptr_t slot = 0;             ///< Its address there.
};

/// One product in a sum.
struct TensorTerm {
    std::array<FactorPath, 2> factors;  ///< That of each input.
    sim::Time stage = 0;                ///< The barrier that it came after.
};

/// How the elements of one input get from memory into a warp's registers.
struct Feed {
    sim::Site site;                      ///< The first load that does it.
    std::uintptr_t code = 0;             ///< Its instruction.
    const sim::Region* array = nullptr;  ///< The shared array that it reads; null for the input.
};

/// What the tensor cores added up for one cell.
struct TensorSum {
    std::vector<TensorTerm> terms;  ///< In the order in which they were added.
    double scale = 1;               ///< The factor by which the kernel multiplies the sum.
    std::array<Feed, 2> feeds;      ///< Those of each input.
};

/// In an experiment: the sums of these cells of `output`, which must all have the same blocks. The
/// first two `inputs` are the factors; any others are taken as 0. A cell gets nothing if it is
/// not simply one such sum from each block. The inputs are left as they were.
std::vector<std::optional<TensorSum>> follow_tensor_sums(sim::Launch& launch,
                                                         const std::vector<Numbers>& inputs,
                                                         const Numbers& output,
                                                         const std::vector<std::int64_t>& cells);

}  // namespace clinic::checker

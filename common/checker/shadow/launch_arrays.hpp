/// @file
/// The arrays of numbers that a launch reads and writes.
#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "checker/arithmetic/numbers.hpp"
#include "simulator/runtime/launch.hpp"

namespace clinic::checker {

/// The numbers in a region that a launch used. If the program never showed their type, it is
/// judged from their bits. Nothing if they are not numbers.
std::optional<Numbers> numbers_in(const sim::Use& use);

/// The numbers in global memory that a launch only read, in the order of its arguments.
std::vector<Numbers> inputs_of(const sim::Launch& launch);

/// The numbers in global memory that a launch wrote, in order of first touch.
std::vector<Numbers> outputs_of(const sim::Launch& launch);

/// In an experiment: reruns some blocks, and returns the bytes that they leave in global memory.
std::string output_of_rerun(sim::Launch& launch, std::span<const std::uint64_t> blocks);

}  // namespace clinic::checker

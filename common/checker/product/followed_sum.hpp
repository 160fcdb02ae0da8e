/// @file
/// A cell's terms, each factor with the way that it took from its input.
#pragma once

#include <array>
#include <map>
#include <optional>
#include <vector>

#include "simulator/runtime/block.hpp"

namespace clinic::checker {

/// The way of one factor to the thread, or the tensor cores, that multiply it.
struct FactorPath {
    std::uintptr_t origin = 0;  ///< Its address in its input; 0 if it is none of that input's.
    double value = 0;           ///< What arrived.
    bool is_zero = false;       ///< The tensor cores got a 0, which shows no origin.
    std::uintptr_t code = 0;    ///< The instruction that loaded it; 0 if unknown.
    const sim::Region* array = nullptr;  ///< The shared array that it went through, if any.
    std::uintptr_t slot = 0;             ///< Its address there.
    std::int64_t slot_index = 0;         ///< Its index there.
    std::uint32_t loader = 0;            ///< The thread that brought it there.
    std::uintptr_t loader_code = 0;      ///< The instruction with which it did; 0 if none did.
};

/// One product in a sum.
struct FollowedTerm {
    std::array<FactorPath, 2> factors;  ///< That of each input.
    sim::Time stage = 0;                ///< The barrier that it came after.
};

/// How the elements of one input get from memory into a warp's registers.
struct Feed {
    sim::Site site;                      ///< The first load that does it.
    std::uintptr_t code = 0;             ///< Its instruction.
    const sim::Region* array = nullptr;  ///< The shared array that it reads; null for the input.
};

/// What was added up for one cell.
struct FollowedSum {
    std::vector<FollowedTerm> terms;  ///< In the order in which they were added.
    double scale = 1;                 ///< The factor by which the kernel multiplies the sum.
    std::optional<std::array<Feed, 2>> feeds = {};  ///< Set if the tensor cores added them.
};

/// By the cell's index in the output.
using FollowedSums = std::map<std::int64_t, FollowedSum>;

}  // namespace clinic::checker

/// @file
/// What one load or store of a warp costs: sectors in global memory, passes over the banks in
/// shared memory.
#pragma once

#include <array>
#include <cstdint>

#include "simulator/runtime/card.hpp"

namespace clinic::checker {

/// The bytes that one word from each bank of shared memory makes.
inline constexpr std::size_t bank_row_bytes = 128;

/// The addresses that a warp's lanes use in one load or store; 0 for a lane that sits it out.
using WarpRequest = std::array<std::uintptr_t, sim::card::warp_lanes>;

/// A number of sectors, or of passes.
struct RequestCost {
    std::int64_t cost = 0;   ///< What a request takes.
    std::int64_t least = 0;  ///< What it would take at best.
};

/// The 32-byte sectors that a request touches, if each lane takes this many bytes.
RequestCost sectors_of(const WarpRequest& request, std::size_t bytes);

/// A pass serves 128 bytes: a warp's words, half its 8-byte accesses or a quarter of its 16-byte
/// ones. It serves twice that if the lanes `may_pair`, as in a plain load, and do read in pairs.
std::size_t lanes_in_a_pass(const WarpRequest& request, std::size_t bytes, bool may_pair);

/// The passes that a request takes. Each gets one word from each bank.
RequestCost passes_of(const WarpRequest& request, std::size_t bytes, bool may_pair);

}  // namespace clinic::checker

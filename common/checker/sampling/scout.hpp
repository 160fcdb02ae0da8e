/// @file
/// Finds where every block of a large launch writes. Each thread runs alone, with its loops over k
/// cut to one round, and its stores are taken back.
#pragma once

#include <cstdint>
#include <vector>

#include "checker/product/launch_context.hpp"
#include "simulator/runtime/launch.hpp"

namespace clinic::checker {

/// What scouting found.
struct ScoutResult {
    /// The record of writers is now whole. It is not if the checked blocks, when scouted, write
    /// elsewhere than they did, or if scouting would be no quicker than running.
    bool complete = false;
    /// A few blocks that should run with every check: they stray, read what nothing wrote, write
    /// another block's cell, print, or write a number of cells that no checked block does.
    std::vector<std::uint64_t> suspects;
};

/// Scouts a launch whose Launch::sample has run, and notes the first accesses of each block.
ScoutResult scout(sim::Launch& launch, std::vector<FirstAccesses>& first_accesses);

/// Scouts one block, and lets the observers hear of its strays. That reaches the last rounds of
/// loops which a trimmed launch leaves out. False if the launch was abandoned.
bool scout_observed(sim::Launch& launch, std::uint64_t block,
                    std::vector<FirstAccesses>& first_accesses);

}  // namespace clinic::checker

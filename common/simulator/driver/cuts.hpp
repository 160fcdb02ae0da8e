/// @file
/// Finds how much code must go with a token that cannot be compiled.
#pragma once

#include "simulator/source/tokens.hpp"

namespace clinic::sim {

/// Tokens to remove.
struct Cut {
    std::size_t begin = 0;  ///< The first.
    std::size_t end = 0;    ///< One past the last.
    bool runs = false;      ///< They are statements, so something must stop the run in their place.
    /// The names that they may declare for code that stays.
    std::vector<std::string_view> lost_names = {};
};

/// In a function's body, the token's statement and those that can only be reached through it.
/// Elsewhere, its whole declaration. Nothing if removing that could change what the rest means.
std::optional<Cut> cut_around(Tokens code, std::size_t culprit);

}  // namespace clinic::sim

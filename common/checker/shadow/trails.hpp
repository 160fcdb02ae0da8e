/// @file
/// Where each block of a sampled launch begins to read and to write. In a product the one follows
/// from the other, so a block that breaks the pattern is worth a closer look.
#pragma once

#include <array>
#include <cstdint>
#include <vector>

namespace clinic::checker {

/// One block's first addresses; 0 for none.
struct Trail {
    std::array<std::uintptr_t, 2> loads{};  ///< In each of the launch's first two inputs.
    std::uintptr_t store = 0;               ///< In global memory.
};

/// By block, for the current launch. Empty unless it was sampled.
inline std::vector<Trail>& trails = *new std::vector<Trail>;

}  // namespace clinic::checker

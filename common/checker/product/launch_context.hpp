/// @file
/// What is known of a launch from outside it.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <vector>

#include "protocol/simulation.hpp"
#include "simulator/runtime/memory.hpp"

namespace clinic::checker {

/// Where a block of a sampled launch begins to read and to write; 0 for nowhere. In a product the
/// one follows from the other, so a block that breaks the pattern is worth a closer look.
struct FirstAccesses {
    std::array<std::uintptr_t, 2> loads{};  ///< In each of the launch's first two inputs.
    std::uintptr_t store = 0;               ///< In global memory.
};

/// All that judging a launch takes, beside the launch.
struct LaunchContext {
    std::optional<ProductSpec> spec;  ///< What it should compute, if the caller knows.
    bool spec_is_binding = false;     ///< It works on the caller's arrays: no other layout will do.
    bool has_own_inputs = true;       ///< The program chose its inputs. Otherwise they are random.
    const LaunchSummary& counts;      ///< Its loads and stores.
    const std::vector<FirstAccesses>& first_accesses;  ///< By block. Empty unless it was sampled.
    /// Its inputs of which a kernel has read elements that nothing wrote.
    std::vector<const sim::Region*> read_unset = {};
};

}  // namespace clinic::checker

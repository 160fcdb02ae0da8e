/// @file
/// Why a launch that aims at a product went outside one of its matrices.
#pragma once

#include "checker/findings/findings.hpp"
#include "simulator/runtime/fragments.hpp"
#include "simulator/runtime/launch.hpp"

namespace clinic::checker {

/// How a launch strayed from one buffer.
struct Excursion {
    const sim::Region* region = nullptr;          ///< The buffer.
    bool writes = false;                          ///< It wrote outside it.
    std::uintptr_t furthest = 0;                  ///< The address of the last byte that it reached.
    const sim::FragmentMove* fragment = nullptr;  ///< The fragment that it strayed with, if any.
};

/// The one cause that the buffers' sizes and the threads' footprints show, if they show any.
std::optional<Explanation> explain_overrun(sim::Launch& launch, const Excursion& excursion);

}  // namespace clinic::checker

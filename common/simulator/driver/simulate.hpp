/// @file
/// Runs a program that compile() built.
#pragma once

#include <functional>

#include "protocol/simulation.hpp"
#include "support/process.hpp"

namespace clinic::sim {

/// A finished run.
struct Simulation {
    ProcessResult process;    ///< How the program ended, and what it printed.
    SimulationResult result;  ///< What the simulator found. A crash or a timeout is a finding.
};

/// Runs the program and collects its result. Fills in the request's `result_file`.
/// While a long run lasts, `meanwhile` is given the result so far, from another thread. Throws
/// MachineFault if the program cannot be loaded, or has no room for its files, and CannotRun if
/// its time runs out before it has started.
Simulation simulate(Command command, SimulationRequest request,
                    const std::function<void(const SimulationResult&)>& meanwhile = {});

}  // namespace clinic::sim

/// @file
/// Runs a program that compile() built.
#pragma once

#include "protocol/simulation.hpp"
#include "support/process.hpp"

namespace clinic::sim {

/// A finished run.
struct Simulation {
    ProcessResult process;    ///< How the program ended, and what it printed.
    SimulationResult result;  ///< What the simulator found. A crash or a timeout is a finding.
};

/// Runs the program and collects its result. Fills in the request's `result_file`.
Simulation simulate(Command command, SimulationRequest request);

}  // namespace clinic::sim

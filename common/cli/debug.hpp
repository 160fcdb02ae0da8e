/// @file
/// `clinic check --debug`: runs the simulated program again, in gdb.
#pragma once

#include "protocol/simulation.hpp"
#include "support/process.hpp"

namespace clinic {

/// Throws CannotRun if there is no gdb.
void require_debugger();

/// Stops where `earlier`, a run of the same command, had its first error, or else where its first
/// kernel starts. Returns when the learner leaves gdb.
void debug(const Command& command, SimulationRequest request, const SimulationResult& earlier);

}  // namespace clinic

/// @file
/// The rules by which one run passes or fails.
#pragma once

#include <string>

#include "judge/trial_result.hpp"

namespace clinic {

/// Judges one run by its result, by how it ended, and by its findings.
TrialResult assess(const Contract& contract, const Problem& problem, WorkerResult run);

/// Judges a run under a Condition other than `normal`: it must stop and name the cause.
TrialResult assess_stop(const Problem& problem, WorkerResult run);

/// Why the launches of a run cannot have computed the product; empty if they can.
std::string doubt_about_launches(const Problem& problem, const SimulationResult& simulation);

/// Why a run in which no thread ran shows that the host computes the product; empty if it does not.
std::string doubt_about_idle_run(const TrialResult& idle);

}  // namespace clinic

/// @file
/// The verdict on a whole run, and the JSON report of `clinic check`.
#pragma once

#include <string>

#include "protocol/simulation.hpp"

namespace clinic {

/// `wrong` with an error finding. Otherwise `right` if a product was verified and nothing that
/// might be one went unjudged, and `unjudged` if not.
Verdict verdict_on(const SimulationResult& result);

/// "right", "wrong" or "unjudged".
const char* name_of(Verdict verdict);

/// The report on a program that ended with this status.
std::string report_json(const SimulationResult& result, int exit_status);

}  // namespace clinic

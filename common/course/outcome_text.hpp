/// @file
/// Outcomes and verdicts as the learner reads them.
#pragma once

#include <string>
#include <vector>

#include "judge/outcome.hpp"

namespace clinic {

/// One line: whether the trial was passed, and which it was.
std::string trial_line(const Outcome& outcome, bool colour);

/// What happened in a trial, without its findings: the result, the remark, the times.
std::string outcome_text(const Outcome& outcome, bool colour);

/// The first few of an outcome's errors and warnings that are not in `shown`, to which it adds
/// them.
std::string findings_text(const Outcome& outcome, const Backend& backend, std::size_t most,
                          std::vector<Finding>& shown, bool colour);

/// A line for each trial, then all about the first that failed.
std::string verdict_text(const Verdict& verdict, const Backend& backend, bool colour);

}  // namespace clinic

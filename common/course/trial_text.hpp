/// @file
/// The results of trials and of sources as the learner reads them.
#pragma once

#include <string>
#include <vector>

#include "judge/trial_result.hpp"

namespace clinic {

/// One line: whether the trial was passed, and which it was.
std::string trial_line(const TrialResult& result, bool colour);

/// What happened in a trial, without its findings: the result, the remark, the times.
std::string trial_result_text(const TrialResult& result, bool colour);

/// The first few of a trial's errors and warnings that are not in `shown`, to which it adds
/// them.
std::string findings_text(const TrialResult& result, const Backend& backend, std::size_t most,
                          std::vector<Finding>& shown, bool colour);

/// A line for each trial, then all about the first that failed.
std::string source_result_text(const SourceResult& overall, const Backend& backend, bool colour);

}  // namespace clinic

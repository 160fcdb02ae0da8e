/// @file
/// What `--report` writes, for a lesson and for the exercises.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "course/exercise.hpp"
#include "judge/trial_result.hpp"

namespace clinic {

/// A source's result as JSON. If a story ran the bug too, the bug's result is nested in it.
std::string json_report(const SourceResult& overall, const std::optional<SourceResult>& bug,
                        const Backend& backend);

/// The state of each exercise in a learner's folder, as JSON.
std::string json_report(const std::filesystem::path& folder,
                        const std::vector<Exercise>& exercises);

/// Whether the text is such a report.
bool is_practice_report(const std::string& text);

}  // namespace clinic

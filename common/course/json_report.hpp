/// @file
/// What a lesson's `--report` writes.
#pragma once

#include <optional>
#include <string>

#include "judge/outcome.hpp"

namespace clinic {

/// The verdict as JSON. If a story ran the bug too, the bug's verdict is nested in it.
std::string json_report(const Verdict& verdict, const std::optional<Verdict>& bug,
                        const Backend& backend);

}  // namespace clinic

/// @file
/// Turns the attempts that failed into findings, where the fault is surely the function's.
#pragma once

#include <string>
#include <vector>

#include "entries/attempt.hpp"
#include "entries/size_rule.hpp"

namespace clinic {

/// The rule that a survey shows.
SizeRule rule_of(const TestSubject& subject, const std::vector<Attempt>& attempts);

/// The attempts that were made and failed, in order.
std::vector<Attempt> failures_in(const std::vector<Attempt>& attempts);

/// The errors behind the first of some failures, each at its line. If no rule was broken, the
/// product check is told what should be computed, and names the line that does otherwise.
std::vector<Finding> errors_behind(const TestSubject& subject,
                                   const std::vector<Attempt>& failures);

/// Why a function that is right on no square may still be innocent; empty if it is to blame.
std::string doubt_about(const TestSubject& subject, const Attempt& closest);

/// Whether an attempt loads as a product does: many numbers for each cell, and a row of cells.
bool works_like_a_product(const TestSubject& subject, const Attempt& attempt);

/// The command that makes one attempt again. `command` is `clinic check` with the files.
std::string repeating(const std::string& command, const TestSubject& subject,
                      const Attempt& attempt);

}  // namespace clinic

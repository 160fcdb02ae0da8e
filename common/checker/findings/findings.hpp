/// @file
/// Collects findings, one for each cause however often it repeats, and verdicts.
#pragma once

#include <optional>
#include <string>

#include "checker/arithmetic/explanation.hpp"
#include "protocol/simulation.hpp"
#include "simulator/runtime/memory.hpp"

namespace clinic::checker {

/// Adds an explanation to a finding, if there is one.
void explain(Finding& finding, const std::optional<Explanation>& explanation);

/// A finding with nothing but its first line, at a place in the source.
Finding finding_at(const sim::Place& place, Severity severity, std::string kind,
                   std::string message);

/// An error at a place in the source.
Finding error_at(const sim::Place& place, std::string kind, std::string message);

/// Keeps a finding. Of those of one kind at one line, only the first of the most severe stays.
void report(Finding finding);

/// Keeps a finding that later events have confirmed, about the launch with that `turn`.
void report_in_turn(Finding finding, std::size_t turn);

/// True the first time that it is asked about a region. One array that is too small shows at every
/// line that uses it.
bool first_overrun_of(const sim::Region& region);

/// Counts up as findings are reported.
std::size_t current_turn();

/// Takes note of an error that will be reported as the launch ends.
void expect_error();

/// Lets a debugger stop here, unless it has had its chance at an earlier error.
void catch_for_debugger();

/// Whether an error has been reported, or is expected.
bool has_gone_wrong();

/// How many errors have been reported that leave memory in doubt, repeats included.
std::size_t spoiling_errors();

/// Keeps the verdict on a launch, or on a library's product. Later events may change it through the
/// reference, which stays valid.
KernelResult& record_verdict(KernelResult verdict);

/// Calls a kernel wrong for what has shown only after its launch was judged.
void overrule_verdict(const std::string& kernel);

}  // namespace clinic::checker

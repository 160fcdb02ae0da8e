/// @file
/// What the judge says about one trial, and about a source.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "harness/contract.hpp"
#include "harness/problem.hpp"
#include "harness/transport.hpp"
#include "harness/worker.hpp"

namespace clinic {

/// Why a trial was not passed.
enum class Fault {
    none,          ///< It was passed.
    stopped,       ///< The program stopped or crashed, though nothing was wrong around it.
    wrong_result,  ///< Cells are wrong.
    wrong_text,    ///< It printed too few or too many numbers, or none.
    broke_a_rule,  ///< The result is right, but there is an error finding.
    carried_on,    ///< Something was wrong around it, and it did not stop with the cause.
    wrong_time,    ///< The time that it reports is not the launch's.
    leaked,  ///< The result is right, but memory is never freed, and the contract forbids that.
    on_the_host,  ///< The result is right, but no kernel computed it.
};

/// One trial, judged, with the answer that the program gave.
struct TrialResult : Answer {
    Problem problem;             ///< What it ran on.
    Fault fault = Fault::none;   ///< Why it failed, if it did.
    std::string remark;          ///< What happened, as a clause: "it stopped and said: ...".
    std::string output;          ///< Whatever else the program printed.
    std::optional<Times> times;  ///< If it times itself.
    /// The findings and the counts. They come from the simulator even if the result is a GPU's.
    SimulationResult simulation;
    Shape simulated = {};  ///< The shape that the simulator ran: smaller, if the trial is large.

    /// Whether the trial was passed.
    [[nodiscard]] bool passed() const { return fault == Fault::none; }
    /// Whether cells are wrong, and no error finding says why.
    [[nodiscard]] bool unexplained() const {
        return fault == Fault::wrong_result && !has_error(simulation.findings);
    }
};

/// A source, judged on one or more trials.
struct SourceResult {
    Variant variant;                  ///< The source.
    std::vector<TrialResult> trials;  ///< In the order in which they ran.

    /// The first trial that was not passed, or null.
    [[nodiscard]] const TrialResult* first_failure() const;
    /// Whether every trial was passed.
    [[nodiscard]] bool correct() const { return first_failure() == nullptr; }
    /// The findings of all trials, one for each kind and line, with the errors first.
    [[nodiscard]] std::vector<Finding> findings() const;
};

/// A fault in a few words, such as "wrong result".
const char* name_of(Fault fault);

}  // namespace clinic

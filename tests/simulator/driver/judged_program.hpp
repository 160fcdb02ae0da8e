/// @file
/// Builds and runs a source as `clinic check` does.
#pragma once

#include <optional>
#include <string>

#include "simulator/driver/compile.hpp"
#include "simulator/driver/simulate.hpp"
#include "simulator/driver/workspace.hpp"
#include "support/error.hpp"
#include "support/format.hpp"

namespace clinic::sim {

/// A source, and what should come of it.
struct JudgedCase {
    const char* name;      ///< Of the test.
    const char* source;    ///< All of `my.cu`.
    const char* expected;  ///< What it means is up to the test.
};

/// Names a test after its case.
inline std::string name_of_judged(const testing::TestParamInfo<JudgedCase>& info) {
    return info.param.name;
}

/// A fixture for such cases.
class JudgedProgram : public Workspace, public testing::WithParamInterface<JudgedCase> {
protected:
    /// Builds and runs it.
    Simulation run(const std::string& source, bool judge_text = true) {
        write("my.cu", source);
        compile({.sources = {at("my.cu")}, .names_relative_to = at(""), .judge_text = judge_text},
                at("program"));
        return simulate({.arguments = {at("program")}}, {});
    }

    /// Its errors and warnings, each as `LINE: SEVERITY KIND: MESSAGE`.
    static std::string complaints(const Simulation& simulation) {
        std::string text;
        for (const Finding& finding : simulation.result.findings) {
            if (finding.severity == Severity::note) continue;
            text += sformat("{}: {} {}: {}\n", finding.line, name_of(finding.severity),
                            finding.kind, finding.message);
        }
        return text;
    }

    /// What nvcc makes of `my.cu`. Nothing if it is not installed.
    std::optional<ProcessResult> ask_nvcc() {
        try {
            return run_process(
                {.arguments = {"nvcc", "-arch=sm_90", "-c", "my.cu"}, .directory = at("")});
        } catch (const CannotRun&) {
            return std::nullopt;
        }
    }
};

}  // namespace clinic::sim

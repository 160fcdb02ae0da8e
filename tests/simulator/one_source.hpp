/// @file
/// A fixture that builds one source for the simulator, and runs it.
#pragma once

#include <algorithm>
#include <string>

#include "simulator/driver/compile.hpp"
#include "simulator/driver/simulate.hpp"
#include "support/format.hpp"
#include "support/pattern.hpp"
#include "support/workspace.hpp"

namespace clinic::sim {

/// Its source is `my.cu`.
class OneSource : public Workspace {
protected:
    /// Throws what compile() does.
    void build(const std::string& source) const {
        write("my.cu", source);
        Build all = settings;
        all.sources.insert(all.sources.begin(), at("my.cu"));
        all.names_relative_to = at("");
        compile(all, at("program"));
    }

    /// Runs what was built, with one argument.
    [[nodiscard]] Simulation run(int argument = 0) const {
        return simulate({.arguments = {at("program"), std::to_string(argument)}}, {});
    }

    /// Does both.
    [[nodiscard]] Simulation build_and_run(const std::string& source) const {
        build(source);
        return run();
    }

    /// The message of the error that building throws, which must show nothing of our workings.
    template <typename Error>
    [[nodiscard]] std::string refusal(const std::string& source) const {
        std::string message = message_of<Error>([&] { build(source); });
        EXPECT_FALSE(matches_any(message, "*clinic* *CLINIC* */tmp/*")) << message;
        return message;
    }

    Build settings;  ///< What is built beside the source, and how.
};

/// A run's errors and warnings, each as `LINE: SEVERITY KIND: MESSAGE`.
inline std::string complaints(const Simulation& simulation) {
    std::string text;
    for (const Finding& finding : simulation.result.findings) {
        if (finding.severity == Severity::note) continue;
        text += sformat("{}: {} {}: {}\n", finding.line, name_of(finding.severity), finding.kind,
                        finding.message);
    }
    return text;
}

/// The number of the first line that has these words. Throws if there is none.
inline int line_with(const std::string& source, const std::string& words) {
    return 1 + static_cast<int>(std::count(source.data(), &source.at(source.find(words)), '\n'));
}

/// A source, and what should come of it.
struct JudgedCase {
    const char* name;      ///< Of the test.
    const char* source;    ///< All of `my.cu`.
    const char* expected;  ///< What it means is up to the test.
};

/// Names a test after its case.
inline constexpr auto name_of_case = [](const auto& info) { return info.param.name; };

/// Judges the text of the source too, as `clinic check` does.
class JudgedProgram : public OneSource, public testing::WithParamInterface<JudgedCase> {
protected:
    JudgedProgram() { settings.judge_text = true; }
};

}  // namespace clinic::sim

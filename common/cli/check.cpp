#include "cli/check.hpp"

#include <algorithm>
#include <cstdio>
#include <set>

#include "protocol/verdict.hpp"
#include "report/figure/figure.hpp"
#include "report/text/finding_text.hpp"
#include "report/text/trace_text.hpp"
#include "report/text/verdict_text.hpp"
#include "simulator/driver/simulate.hpp"
#include "support/error.hpp"
#include "support/files.hpp"
#include "support/format.hpp"
#include "support/pattern.hpp"
#include "support/program.hpp"

namespace clinic {
namespace {

namespace fs = std::filesystem;

/// With no `--timeout`, a large product may take its time, while a block that hangs is found soon.
constexpr double default_block_seconds = 60;
constexpr double default_total_seconds = 900;

/// Stdout is the program's own.
void say(const std::string& text) {
    std::fwrite(text.data(), 1, text.size(), stderr);
}

/// Prints each finding once.
class Announcer {
public:
    void announce(const Finding& finding) {
        if (!told_.emplace(finding.kind, finding.file, finding.line).second) return;
        // A progress bar may be on the line.
        say((is_terminal(stderr) ? "\r\033[K\n" : "\n") + to_text(finding, use_colour(stderr)));
    }

private:
    std::set<std::tuple<std::string, std::string, int>> told_;
};

bool looks_like_source(const fs::path& path) {
    return matches_any(path.extension().string(), ".cu .CU .cuh .c .cc .cpp .cxx .h .hpp");
}

void check_sources(const std::vector<fs::path>& sources) {
    if (sources.empty()) throw BadInput("check needs a source file, as in: clinic check my.cu");
    const auto stray = std::find_if_not(sources.begin() + 1, sources.end(), looks_like_source);
    if (stray == sources.end()) return;
    throw BadInput(sformat("{0} is no source file; to pass it to the program, end with: -- {0}",
                           stray->string()));
}

/// A name alone protects a source too, for `clinic check --report a.cu b.cu` is an easy slip.
void check_outputs(const CheckOptions& options, const std::vector<fs::path>& sources) {
    for (const fs::path& output : {options.report, options.figure}) {
        if (output.empty()) continue;
        const auto is_output = [&](const fs::path& path) { return same_file(path, output); };
        if (looks_like_source(output) || std::any_of(sources.begin(), sources.end(), is_output))
            throw BadInput(sformat("will not write to {}: it is a source file", output.string()));
        if (std::any_of(options.arguments.begin(), options.arguments.end(), is_output))
            throw BadInput(sformat("will not write to {}: the program uses it", output.string()));
        require_writable(output);
    }
    if (options.figure.empty()) return;
    check_figure_path(options.figure);
    if (!options.report.empty() && same_file(options.report, options.figure))
        throw BadInput("--report and --figure name the same file");
}

sim::Simulation run_program(const CheckOptions& options, const fs::path& program,
                            Announcer& announcer) {
    Command command{.arguments = options.arguments,
                    .capture = false,
                    .timeout_seconds = options.timeout_seconds.value_or(default_total_seconds)};
    command.arguments.insert(command.arguments.begin(), program.string());

    SimulationRequest request;
    request.may_sample = !options.full;
    request.progress = is_terminal(stderr);
    request.block_seconds = options.timeout_seconds ? 0 : default_block_seconds;
    if (options.trace || !options.figure.empty())
        request.trace = TraceRequest{options.cell, !options.figure.empty()};

    sim::Simulation run =
        sim::simulate(std::move(command), request, [&](const SimulationResult& so_far) {
            for (const Finding& finding : so_far.findings) {
                if (finding.severity == Severity::error) announcer.announce(finding);
            }
        });
    for (Finding& finding : run.result.findings) {
        if (finding.file.empty() || (finding.line == 0 && finding.file == program.filename()))
            finding.file = options.build.sources.front().string();
    }
    return run;
}

std::string tally(const std::vector<Finding>& findings) {
    std::string text = has_error(findings) ? "" : "no errors";
    for (const Severity severity : {Severity::error, Severity::warning, Severity::note}) {
        const auto count =
            std::count_if(findings.begin(), findings.end(),
                          [&](const Finding& finding) { return finding.severity == severity; });
        if (count > 0) text += (text.empty() ? "" : ", ") + counted(count, name_of(severity));
    }
    return text;
}

std::string summary(const sim::Simulation& run) {
    const std::int64_t launches = run.result.launch_count;
    std::string text = "clinic: " + tally(run.result.findings);
    text += launches == 0 ? "; no kernel ran"
                          : sformat(" in {} launch{}", launches, launches == 1 ? "" : "es");
    if (run.process.exit_status != 0 && !run.process.timed_out && !run.process.interrupted &&
        run.result.left_out.empty())
        text += sformat("; the program exited with status {}", run.process.exit_status);
    if (launches > 0) text += "; simulated, so any times it printed are not a GPU's";
    return text + "\n";
}

void show_trace(const CheckOptions& options, const std::optional<Trace>& trace) {
    if (!options.trace && options.figure.empty()) return;
    if (!trace) return say("clinic: there is no launch to trace or to draw\n");
    if (options.trace) say(trace_text(*trace, options.cell) + "\n");
    if (options.figure.empty()) return;
    const std::string name = options.build.sources.front().filename().string();
    write_figure(options.figure, {name, {{name, *trace}}, options.cell});
}

}  // namespace

int check(const CheckOptions& options) {
    check_sources(options.build.sources);
    check_outputs(options, options.build.sources);

    const TemporaryDirectory folder;
    const fs::path program = folder.path() / "program";
    sim::Build build = options.build;
    build.judge_text = true;
    // Only now are the headers known.
    check_outputs(options, sim::compile(build, program));
    Announcer announcer;
    const sim::Simulation run = run_program(options, program, announcer);

    for (const Finding& finding : run.result.findings) announcer.announce(finding);
    say("\n");
    throw_if_interrupted();
    if (!options.report.empty())
        replace_file(options.report, report_json(run.result, run.process.exit_status));
    if (run.result.unsupported.empty()) show_trace(options, run.result.trace);
    say(verdicts_text(run.result, use_colour(stderr)));
    if (!run.result.unsupported.empty()) throw CannotRun(run.result.unsupported);
    say(summary(run));
    return has_error(run.result.findings) ? exit_wrong : exit_right;
}

}  // namespace clinic

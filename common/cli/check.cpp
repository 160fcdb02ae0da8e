#include "cli/check.hpp"

#include <algorithm>
#include <cstdio>
#include <set>

#include "cli/debug.hpp"
#include "entries/other_sizes.hpp"
#include "protocol/verdict.hpp"
#include "report/figure/figure.hpp"
#include "report/text/finding_text.hpp"
#include "report/text/style.hpp"
#include "report/text/trace_text.hpp"
#include "report/text/verdict_text.hpp"
#include "simulator/driver/contents.hpp"
#include "simulator/driver/simulate.hpp"
#include "support/encoding.hpp"
#include "support/error.hpp"
#include "support/files.hpp"
#include "support/format.hpp"
#include "support/outputs.hpp"
#include "support/program.hpp"
#include "support/terminal.hpp"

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
        say(sformat("{}\n{}", is_terminal(stderr) ? erase_line : "",
                    to_text(finding, use_colour(stderr))));
    }

private:
    std::set<std::tuple<std::string, std::string, int>> told_;
};

void guard_outputs_of(const CheckOptions& options, const std::vector<Program>& programs) {
    if (options.report.empty() && options.figure.empty()) return;
    std::vector<InputFiles> inputs = {{"the program's input", {"/dev/stdin"}}};
    for (const Program& program : programs) {
        inputs.push_back({"a source file", sim::files_of(program.build)});
        inputs.push_back({"a file that the program is given",
                          {program.arguments.begin(), program.arguments.end()}});
    }
    guard_outputs({{"--report", options.report}, {"--figure", options.figure}}, inputs);
    if (!options.figure.empty()) check_figure_path(options.figure);
}

std::string tally(const std::vector<Finding>& findings) {
    std::string text = has_error(findings) ? "" : "no errors";
    for (const Severity severity : {Severity::error, Severity::warning, Severity::note}) {
        const auto count = std::ranges::count(findings, severity, &Finding::severity);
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

/// The check of one program, or of one file with no `main`.
class Check {
public:
    Check(const CheckOptions& options, Program program)
        : options_(options), program_(std::move(program)) {
        program_.build.judge_text = true;
        program_.build.debug = options.debug;
        // gdb can list a file, but no cell.
        if (options.debug) program_.build.names.clear();
        request_.ask_nvcc = options.ask_nvcc;
    }

    /// Runs it, and says all but the last line.
    const sim::Simulation& run() {
        try {
            has_main() ? run_program() : run_entries();
        } catch (const sim::NoMain&) {
            run_entries();
        }
        for (const Finding& finding : run_.result.findings) announcer_.announce(finding);
        say("\n");
        throw_if_interrupted();
        return run_;
    }

    void show_trace() const {
        if (!wants_trace()) return;
        std::optional<Trace> trace = run_.result.trace;
        if (!trace) return say("clinic: there is no launch to trace or to draw\n");
        // Later launches may have added what this one left out.
        trace->suspect = trace->suspect && has_error(run_.result.findings);
        if (options_.trace) say(trace_text(*trace, options_.cell) + "\n");
        if (options_.figure.empty()) return;
        const std::string name = program_.build.sources.front().filename().string();
        write_figure(options_.figure, {name, {{name, *trace}}, options_.cell});
    }

    void open_debugger() const {
        if (command_.arguments.empty()) return say("clinic: there is no call to debug\n");
        debug(command_, request_, debugged_);
    }

private:
    [[nodiscard]] bool wants_trace() const { return options_.trace || !options_.figure.empty(); }

    [[nodiscard]] bool has_main() const {
        const auto has_one = [](const fs::path& source) { return defines_main(read_text(source)); };
        return !options_.entry.any() && (std::ranges::any_of(program_.build.sources, has_one) ||
                                         sim::read_contents(program_.build).has_main);
    }

    /// `clinic check` with all that names this program.
    [[nodiscard]] std::string command_line() const {
        const sim::Build& given = options_.program.build;
        std::string text = sformat("{} check", clinic_command());
        const bool is_one_of_many = program_.cell == 0 && program_.build.sources.size() == 1;
        for (const fs::path& source : is_one_of_many ? program_.build.sources : given.sources)
            text += ' ' + quoted_for_shell(source);
        if (program_.cell != 0) text += sformat(" --cell {}", program_.cell);
        for (const fs::path& dir :
             is_one_of_many ? program_.build.include_dirs : given.include_dirs)
            text += " -I " + quoted_for_shell(dir);
        for (const std::string& macro : given.definitions) text += " -D " + quoted_for_shell(macro);
        return text;
    }

    [[nodiscard]] SimulationRequest with_trace(SimulationRequest request) const {
        if (wants_trace()) request.trace = TraceRequest{options_.cell, !options_.figure.empty()};
        return request;
    }

    void run_program() {
        const fs::path executable = folder_.path() / "program";
        sim::Build build = program_.build;
        build.objects.push_back(startup_hook_object());
        sim::compile(build, executable);

        command_ = {.arguments = program_.arguments,
                    .capture = false,
                    .timeout_seconds = options_.timeout_seconds.value_or(default_total_seconds)};
        command_.arguments.insert(command_.arguments.begin(), executable.string());
        request_.may_sample = !options_.full;
        request_.progress = is_terminal(stderr);
        request_.block_seconds = options_.timeout_seconds ? 0 : default_block_seconds;
        run_ = sim::simulate(command_, with_trace(request_), [&](const SimulationResult& so_far) {
            for (const Finding& finding : so_far.findings) {
                if (finding.severity == Severity::error) announcer_.announce(finding);
            }
        });
        std::vector<Finding>& findings = run_.result.findings;
        for (Finding& finding : findings) {
            if (finding.file.empty() ||
                (finding.line == 0 && finding.file == executable.filename()))
                finding.file = program_.name();
        }
        debugged_ = run_.result;
        if (has_error(findings) || run_.process.interrupted) return;
        for (Finding& finding :
             try_other_sizes(build, executable, run_.result.entries, command_line()))
            findings.push_back(std::move(finding));
        std::ranges::stable_sort(findings, {}, &Finding::severity);
    }

    void run_entries() {
        EntryOptions options = options_.entry;
        options.command = command_line();
        EntryProgram& entries = entries_.emplace(program_.build, options);
        run_.result = entries.judge();
        if (!entries.shown() || (!wants_trace() && !options_.debug)) return;

        const auto& [subject, task] = *entries.shown();
        SimulationRequest request = with_trace(request_);
        request.spec = spec_for(subject, task.usage, task.shape);
        debugged_ = attempt(subject, task, request).run.result;
        run_.result.trace = debugged_.trace;
        const StagedCall& staged = staged_.emplace(subject, task);
        command_ = staged.command;
        request_.call = staged.call;
    }

    const CheckOptions& options_;
    Program program_;
    TemporaryDirectory folder_;
    Announcer announcer_;
    sim::Simulation run_;
    // One run of the simulator, which a debugger can repeat, and what must last for that.
    Command command_;
    SimulationRequest request_;
    SimulationResult debugged_;
    std::optional<EntryProgram> entries_;
    std::optional<StagedCall> staged_;
};

void write_report(const CheckOptions& options, const sim::Simulation& run) {
    if (!options.report.empty())
        replace_file(options.report, report_json(run.result, run.process.exit_status));
}

int check_one(const CheckOptions& options, const Program& program) {
    if (options.debug) require_debugger();
    Check check(options, program);
    const sim::Simulation& run = check.run();
    write_report(options, run);
    if (run.result.unsupported.empty()) check.show_trace();
    say(verdicts_text(run.result, use_colour(stderr)));
    if (!run.result.unsupported.empty()) throw CannotRun(run.result.unsupported);
    say(summary(run));
    if (options.debug) check.open_debugger();
    return has_error(run.result.findings) ? exit_wrong : exit_right;
}

/// One that cannot be checked does not keep the others from it.
int check_each(const CheckOptions& options, const std::vector<Program>& programs) {
    if (options.debug || options.trace || !options.figure.empty() || options.entry.any()) {
        throw BadInput(
            sformat("there are {} programs, and these options are for one: {}", programs.size(),
                    programs.front().cell == 0 ? "name its file"
                                               : sformat("add --cell {}", programs.front().cell)));
    }
    sim::Simulation all;
    int obstacle = exit_right;
    const auto note_obstacle = [&](const std::exception& error, int status) {
        say(sformat("clinic: {}\n", error.what()));
        all.result.unsupported = error.what();
        obstacle = status;
    };
    for (const Program& program : programs) {
        say(sformat("{}== {} ==\n", &program == programs.data() ? "" : "\n", program.name()));
        try {
            Check check(options, program);
            const SimulationResult& result = check.run().result;
            std::ranges::copy(result.findings, std::back_inserter(all.result.findings));
            std::ranges::copy(result.kernels, std::back_inserter(all.result.kernels));
            std::ranges::copy(result.left_out, std::back_inserter(all.result.left_out));
            all.result.launch_count += result.launch_count;
            say(verdicts_text(result, use_colour(stderr)));
            if (!result.unsupported.empty()) throw CannotRun(result.unsupported);
        } catch (const BadInput& error) {
            note_obstacle(error, exit_bad_input);
        } catch (const CannotRun& error) {
            note_obstacle(error, exit_cannot_run);
        }
    }
    write_report(options, all);
    say("\n" + summary(all));
    return has_error(all.result.findings) ? exit_wrong : obstacle;
}

}  // namespace

int check(const CheckOptions& options) {
    const TemporaryDirectory cells;
    std::vector<Program> programs = programs_in(options.program, cells.path());
    guard_outputs_of(options, programs);
    if (options.notebook_cell != 0) {
        std::erase_if(programs,
                      [&](const Program& one) { return one.cell != options.notebook_cell; });
        if (programs.empty())
            throw BadInput(
                sformat("no program starts in cell {}: leave --cell out to see those of a notebook",
                        options.notebook_cell));
    }
    return programs.size() == 1 ? check_one(options, programs.front())
                                : check_each(options, programs);
}

}  // namespace clinic

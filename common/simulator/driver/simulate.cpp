#include "simulator/driver/simulate.hpp"

#include <algorithm>
#include <condition_variable>
#include <csignal>
#include <cstring>
#include <thread>

#include "simulator/driver/toolchain_faults.hpp"
#include "support/error.hpp"
#include "support/files.hpp"
#include "support/format.hpp"
#include "support/pattern.hpp"

namespace clinic::sim {
namespace {

/// The signal that an exit status stands for, if it is one that a program crashes by. Otherwise 0.
int fatal_signal(const ProcessResult& process) {
    for (const int signal : {SIGKILL, SIGSEGV, SIGBUS, SIGABRT, SIGILL, SIGFPE, SIGXCPU}) {
        if (process.exit_status == 128 + signal) return signal;
    }
    return 0;
}

/// Nothing if the program left no result, or wrecked the simulator's memory while it made one.
std::optional<SimulationResult> read_result(const std::filesystem::path& file) {
    try {
        return decode_result(read_file(file));
    } catch (const std::exception&) {
        return std::nullopt;
    }
}

/// A short run is left to end first, so that all its findings come in the order of their causes.
void follow_result(const std::stop_token& stop, const std::string& file,
                   const std::function<void(const SimulationResult&)>& listener) {
    using namespace std::chrono_literals;
    std::mutex mutex;
    std::unique_lock lock(mutex);
    std::condition_variable_any alarm;
    const auto stopped = [&] { return stop.stop_requested(); };
    for (auto pause = 1500ms; !alarm.wait_for(lock, stop, pause, stopped); pause = 250ms) {
        if (const std::optional<SimulationResult> result = read_result(file)) listener(*result);
    }
}

/// The simulator saves a first result as it is loaded, before any of the learner's code runs.
void throw_if_not_loaded(Command command, const ProcessResult& process,
                         const std::filesystem::path& result_file) {
    if (exists(result_file)) return;
    if (process.timed_out) {
        throw CannotRun(sformat("the program had not started after {:g} s, so nothing was checked",
                                *command.timeout_seconds));
    }
    // The statuses of the dynamic loader.
    if (process.exit_status != 1 && process.exit_status != 127) return;
    command.capture = true;
    const std::string words = complaint_of(run_process(command));
    // Shared arrays are thread-local, and their size is the learner's choice.
    if (matches_any(words, "*cannot?allocate?TLS* *thread-local*")) return;
    throw MachineFault(
        sformat("the program could not be loaded, as when a library is missing or is older than "
                "the one that clinic was built with ({})",
                words),
        "set CLINIC_CXX to a newer compiler, or build clinic on this machine");
}

bool explains_its_end(const SimulationResult& result) {
    return !result.unsupported.empty() ||
           std::any_of(result.findings.begin(), result.findings.end(), [](const Finding& finding) {
               return finding.kind == "crash" || finding.kind == "timeout";
           });
}

/// The finding for a program that ended before the simulator could say why.
Finding abrupt_end(const Command& command, const ProcessResult& process) {
    Finding finding;
    finding.kind = process.timed_out ? "timeout" : "crash";
    finding.file = std::filesystem::path(command.arguments.front()).filename().string();
    if (process.timed_out) {
        finding.message =
            sformat("the program was still running after {:g} s", *command.timeout_seconds);
        finding.advice = "look for a loop that never ends";
    } else if (fatal_signal(process) == SIGKILL) {
        finding.message = "the program was killed, most likely for using too much memory";
        finding.advice = "try smaller sizes";
    } else if (fatal_signal(process) != 0) {
        finding.message = sformat("the program crashed: {}", strsignal(fatal_signal(process)));
    } else {
        finding.message =
            sformat("the program ended abruptly with status {}, before the checks were complete",
                    process.exit_status);
        if (process.exit_status == 0 || process.exit_status == 128 + SIGPIPE)
            finding.severity = Severity::warning;
    }
    return finding;
}

}  // namespace

Simulation simulate(Command command, SimulationRequest request,
                    const std::function<void(const SimulationResult&)>& meanwhile) {
    const TemporaryDirectory scratch;
    request.result_file = (scratch.path() / "result.json").string();
    command.environment[request_variable] = encode(request);

    Simulation run;
    {
        std::jthread reader;
        if (meanwhile) reader = std::jthread(follow_result, request.result_file, meanwhile);
        run.process = run_process(command);
    }
    // With no room, the result is an early one, and what the program wrote is cut short.
    require_temporary_room();
    if (run.process.exit_status == 128 + SIGXFSZ) throw_temporary_fault(EFBIG);
    throw_if_not_loaded(command, run.process, request.result_file);
    const std::optional<SimulationResult> result = read_result(request.result_file);
    if (result) run.result = *result;
    const bool abrupt = !result || run.process.timed_out || fatal_signal(run.process) != 0;
    if (abrupt && !run.process.interrupted && !explains_its_end(run.result))
        run.result.findings.push_back(abrupt_end(command, run.process));
    return run;
}

}  // namespace clinic::sim

#include "cli/debug.hpp"

#include <algorithm>
#include <cstdlib>

#include "entries/usage.hpp"
#include "report/text/style.hpp"
#include "support/error.hpp"
#include "support/files.hpp"
#include "support/format.hpp"

namespace clinic {
namespace {

/// The timer is the simulator's watchdog.
constexpr const char* settings = R"(set breakpoint pending on
set confirm off
set debuginfod enabled off
set print thread-events off
set print inferior-events off
handle SIGVTALRM nostop noprint pass
)";

/// The checker stands some calls below the learner's line when it sees an error.
constexpr const char* to_first_error = R"(tbreak clinic_first_error
commands
silent
end
run
while $pc != *(unsigned long*)&clinic_error_address
up-silently
end
frame
)";

std::string way_to_the_place(const SimulationResult& earlier) {
    const auto error = std::ranges::find_if(earlier.findings, [](const Finding& finding) {
        return finding.severity == Severity::error && finding.kind != "nvcc-refuses";
    });
    if (error == earlier.findings.end() || error->line == 0) {
        const std::string first =
            earlier.launches.empty() ? "main" : earlier.launches.front().kernel;
        return sformat("tbreak {}\nrun\n", bare_name(first));
    }
    if (error->kind == "crash") return "run\n";
    if (earlier.caught_at == sformat("{}:{}", error->file, error->line)) return to_first_error;
    // It showed only afterwards, as a wrong sum does, and so belongs to no one thread.
    return sformat("tbreak -source '{}' -line {}\nrun\n", error->file, error->line);
}

}  // namespace

void require_debugger() {
    try {
        run_process({{"gdb", "--version"}});
    } catch (const CannotRun&) {
        throw CannotRun("--debug needs gdb: install it, as with sudo apt install gdb");
    }
}

void debug(const Command& command, SimulationRequest request, const SimulationResult& earlier) {
    // Replays would run the learner's lines again, and a pause is no endless loop.
    request.judge_products = false;
    request.block_seconds = 0;
    request.progress = false;
    std::string script = settings;
    script += sformat("set environment {}={}\n", request_variable, encode(request));
    for (const auto& [name, value] : command.environment)
        script += sformat("set environment {}={}\n", name, value);
    // These belong to the simulator's library, and clang tells a debugger nothing of their type.
    for (const char* index : {"threadIdx", "blockIdx", "blockDim", "gridDim"})
        script += sformat("macro define {0} (*(uint3*)&{0})\n", index);
    script += way_to_the_place(earlier);
    script +=
        "echo \\nTry: print threadIdx, print blockIdx, info locals, break LINE, continue, "
        "quit\\n\n";

    const TemporaryDirectory folder;
    replace_file(folder.path() / "commands", script);
    std::string line = "gdb -q -x " + quoted_for_shell(folder.path() / "commands") + " --args";
    for (const std::string& argument : command.arguments) line += ' ' + quoted_for_shell(argument);
    // Unlike run_process, this leaves Ctrl-C to gdb.
    // NOLINTNEXTLINE(bugprone-command-processor): every word is quoted.
    if (std::system(line.c_str()) == -1) throw CannotRun("cannot start gdb");
}

}  // namespace clinic

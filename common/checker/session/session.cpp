/// @file
/// The start and the end of a simulated program: takes the request, sets the checks to work, and
/// leaves a result however the program ends.
#include <fcntl.h>
#include <sys/time.h>
#include <unistd.h>

#include <csignal>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <utility>

#include "checker/findings/describe.hpp"
#include "checker/findings/findings.hpp"
#include "checker/findings/sink.hpp"
#include "checker/session/checks.hpp"
#include "checker/session/entry_keeper.hpp"
#include "checker/session/watchdog.hpp"
#include "simulator/include/clinic/harness.h"
#include "simulator/runtime/access.hpp"
#include "simulator/runtime/call.hpp"
#include "simulator/runtime/left_out.hpp"
#include "support/error.hpp"
#include "support/format.hpp"

namespace clinic::checker {
namespace {

[[noreturn]] void end_early();

/// What the signal handlers and the end of the program work with.
struct SimulatedRun {
    SimulationRequest request;
    pid_t process = getpid();  // An experiment, or a child of the program's, has another.
    Watchdog watchdog{request, end_early};
    std::vector<sim::Observer*> checks = {};
};
SimulatedRun* session = nullptr;

/// Writes the result so far. It is renamed into place, so that a reader never sees half.
void save_result() {
    const std::string& path = session->request.result_file;
    if (path.empty() || getpid() != session->process) return;
    SimulationResult result = sink().collect();
    result.left_out = sim::left_out();
    const std::string partial = path + ".partial";
    // Not fopen, which opens nothing once the program is silenced.
    std::FILE* file = fdopen(creat(partial.c_str(), S_IRUSR | S_IWUSR), "w");
    if (file == nullptr) return;
    const bool written = std::fputs(encode(result).c_str(), file) >= 0;
    if (std::fclose(file) == 0 && written) std::rename(partial.c_str(), path.c_str());
}

/// Ends a program that cannot go on, with what has been found so far.
[[noreturn]] void stop(int status, const std::optional<Finding>& reason) {
    const bool in_kernel = std::exchange(sim::running, nullptr) != nullptr;
    session->watchdog.erase_bar();
    // What the unfinished launch did wrong comes first, as it may be why the program stopped.
    if (in_kernel && reason && reason->severity == Severity::error) expect_error();
    if (in_kernel) sim::notify(&sim::Observer::on_launch_end, *sim::current_launch);
    // A check may have sent the others away, to run a block by itself.
    for (sim::Observer* check : session->checks) check->on_cut_off();
    if (reason) report(*reason);
    save_result();
    std::fflush(nullptr);
    _exit(status);
}

/// Ends a silenced program as if it had called `exit`.
[[noreturn]] void end_early() {
    if (sim::running == nullptr) sim::notify(&sim::Observer::on_exit);
    stop(EXIT_FAILURE, std::nullopt);
}

/// Whether an address is just below the stack, by no more than a large local array.
bool overflowed_stack(std::uintptr_t address) {
    constexpr std::uintptr_t step = 1 << 20;
    for (std::uintptr_t distance = 0; distance < sim::largest_stack; distance += step) {
        if (sim::on_host_stack(address + distance)) return true;
    }
    return false;
}

Finding describe_crash(int signal, const siginfo_t& info) {
    constexpr std::uintptr_t near_null = 1 << 20;
    Finding finding = error_at(sim::Site::here().place(), "crash",
                               sformat("the program crashed: {}", strsignal(signal)));
    const std::uintptr_t address = sim::address_of(info.si_addr);
    if (signal == SIGFPE) {
        finding.message = "the program crashed: an integer was divided by zero";
    } else if (signal == SIGABRT) {
        finding.message = "the program aborted";
    } else if (signal == SIGSEGV && address < near_null && info.si_code != SI_KERNEL) {
        finding.message = "the program crashed: it used a null pointer";
    } else if (signal == SIGSEGV && overflowed_stack(address)) {
        finding.message = "the program crashed: it ran out of stack";
        finding.advice =
            "a large matrix does not fit in a local variable: allocate it with malloc or new";
    }
    if (sim::running != nullptr) finding.details = {sformat("that was in {}", actor_name())};
    return finding;
}

/// The work here is not safe in a signal handler, but the process is ending anyway, and the result
/// has been saved after each error.
void on_signal(int signal, siginfo_t* info, void* /*context*/) {
    if (signal == SIGVTALRM && !session->watchdog.tick()) return;
    constexpr int killed_by = 128;
    static bool stopping = false;
    if (std::exchange(stopping, true)) _exit(killed_by + signal);
    if (signal == SIGINT || signal == SIGPIPE) stop(killed_by + signal, std::nullopt);
    if (signal == SIGTERM || signal == SIGVTALRM)
        stop(killed_by + signal, session->watchdog.describe_timeout());
    // An assertion about numbers that were left out is no fault of the program's.
    if (signal == SIGABRT && !sim::left_out().empty()) end_early();
    stop(killed_by + signal, describe_crash(signal, *info));
}

void catch_signals() {
    // A stack of its own, since the program's may have overflowed.
    constexpr std::size_t stack_bytes = 1 << 20;
    const stack_t stack{(new sim::LazyZeros(stack_bytes))->as<void>(), 0, stack_bytes};
    sigaltstack(&stack, nullptr);
    struct sigaction action {};
    action.sa_sigaction = on_signal;
    action.sa_flags = SA_SIGINFO | SA_ONSTACK | SA_RESTART;
    // Ctrl-C comes twice: from the terminal, and from the parent.
    for (const int signal : {SIGINT, SIGTERM, SIGVTALRM}) sigaddset(&action.sa_mask, signal);
    for (const int signal :
         {SIGSEGV, SIGBUS, SIGFPE, SIGILL, SIGTRAP, SIGABRT, SIGTERM, SIGINT, SIGPIPE, SIGVTALRM}) {
        sigaction(signal, &action, nullptr);
    }
    constexpr timeval tick{0, 1'000'000 / Watchdog::ticks_per_second};
    const itimerval every_tick{tick, tick};
    setitimer(ITIMER_VIRTUAL, &every_tick, nullptr);
}

/// A library is set up before the program that uses it, and so before any of its CUDA calls.
[[gnu::constructor]] void begin_session() {
    const char* json = std::getenv(request_variable);
    session = new SimulatedRun{json != nullptr ? decode_request(json) : SimulationRequest{}};
    const SimulationRequest& request = session->request;
    unsetenv(request_variable);
    sim::configure_machine({request.multiprocessors, request.failing_call, request.idle_kernels,
                            request.may_sample, request.ask_nvcc});
    sim::set_limit_handler([](const std::string& reason) {
        const sim::Place place = sim::Site::here().place();
        sink().result.unsupported =
            place.file == nullptr ? reason
                                  : sformat("{}:{}: {}", place.file->name, place.line, reason);
        stop(exit_cannot_run, std::nullopt);
    });
    sink().on_new_error = save_result;
    install_checks(request);
    sim::observers().insert(sim::observers().begin(), &session->watchdog);
    session->checks = sim::observers();
    catch_signals();
    save_result();
}

/// This runs after the program's own destructors, which may still free memory.
[[gnu::destructor]] void end_session() {
    if (getpid() != session->process) return;
    sim::notify(&sim::Observer::on_exit);
    save_result();
}

}  // namespace
}  // namespace clinic::checker

void clinic_call_entry(void* a, void* b, void* c) {
    if (const auto& entry = clinic::checker::session->request.call)
        clinic::checker::call_entry(*entry, {a, b, c});
}

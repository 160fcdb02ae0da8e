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
#include "checker/findings/summary.hpp"
#include "checker/findings/verdicts.hpp"
#include "checker/session/checks.hpp"
#include "simulator/runtime/access.hpp"
#include "simulator/runtime/call.hpp"
#include "simulator/runtime/left_out.hpp"
#include "support/error.hpp"
#include "support/format.hpp"
#include "support/progress.hpp"

namespace clinic::checker {
namespace {

pid_t session_process = 0;

/// Writes the result so far. It is renamed into place, so that a reader never sees half.
void save_result() {
    const std::string& path = request().result_file;
    if (path.empty() || getpid() != session_process) return;
    result().findings = sorted_findings();
    result().left_out = sim::left_out();
    result().kernels = merged_verdicts();
    const std::string partial = path + ".partial";
    // Not fopen, which opens nothing once the program is silenced.
    std::FILE* file = fdopen(creat(partial.c_str(), S_IRUSR | S_IWUSR), "w");
    if (file == nullptr) return;
    const bool written = std::fputs(encode(result()).c_str(), file) >= 0;
    if (std::fclose(file) == 0 && written) std::rename(partial.c_str(), path.c_str());
}

/// Follows the launches, to show progress and to notice a block that never ends.
class Watchdog final : public sim::Observer {
public:
    /// Called once for each second of processor time.
    bool block_is_stuck() {
        if (sim::running == nullptr) return false;
        return ++seconds_in_block_ > request().block_seconds && request().block_seconds > 0;
    }

    void on_launch_begin(const sim::Launch& launch) override {
        if (request().progress) bar.emplace(sformat("simulating {}", launch.configuration.kernel));
    }

    void on_block_end(const sim::Launch& launch, std::uint64_t block) override {
        seconds_in_block_ = 0;
        if (bar) bar->update(static_cast<double>(block + 1) / static_cast<double>(launch.blocks()));
    }

    void on_launch_end(sim::Launch& /*launch*/) override { bar.reset(); }

    void on_trap(const std::string& what) override {
        Finding finding = error_at(sim::Site::here().place(), "crash", what);
        finding.details = {sformat("that was {}, and it ends the launch", actor_name())};
        report(finding);
    }

    std::optional<ProgressBar> bar;

private:
    int seconds_in_block_ = 0;
};

Watchdog& the_watchdog() {
    static auto* one = new Watchdog;
    return *one;
}

/// Ends a program that cannot go on, with what has been found so far.
[[noreturn]] void stop(int status, const std::optional<Finding>& reason) {
    const bool in_kernel = std::exchange(sim::running, nullptr) != nullptr;
    the_watchdog().bar.reset();
    // What the unfinished launch did wrong comes first, as it may be why the program stopped.
    if (in_kernel) sim::notify(&sim::Observer::on_launch_end, *sim::current_launch);
    if (reason) report(*reason);
    save_result();
    std::fflush(nullptr);
    _exit(status);
}

/// Whether an address is just below the stack, by no more than a large local array.
bool overflowed_stack(std::uintptr_t address) {
    constexpr std::uintptr_t step = 1 << 20;
    for (std::uintptr_t distance = 0; distance < sim::memory_limit; distance += step) {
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
    if (sim::running != nullptr) finding.details = {sformat("in {}", actor_name())};
    return finding;
}

Finding describe_timeout() {
    // Between two threads there is no line of the learner's on the stack.
    sim::Place place = sim::Site::here().place();
    if (place.file == nullptr && sim::current_launch != nullptr)
        place = sim::current_launch->site.place();
    Finding finding = error_at(place, "timeout", "the program did not end in time");
    finding.details = {
        sformat("{} was running this line, which may be inside the loop at fault", actor_name())};
    finding.advice =
        "look for a loop that never ends; if the work is just large, use smaller matrices or a "
        "longer --timeout";
    return finding;
}

/// The work here is not safe in a signal handler, but the process is ending anyway, and the result
/// has been saved after each error.
void on_signal(int signal, siginfo_t* info, void* /*context*/) {
    if (signal == SIGVTALRM && !the_watchdog().block_is_stuck()) return;
    constexpr int killed_by = 128;
    static bool stopping = false;
    if (std::exchange(stopping, true)) _exit(killed_by + signal);
    if (signal == SIGINT || signal == SIGPIPE) stop(killed_by + signal, std::nullopt);
    const bool out_of_time = signal == SIGTERM || signal == SIGVTALRM;
    stop(killed_by + signal, out_of_time ? describe_timeout() : describe_crash(signal, *info));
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
    const itimerval every_second{{1, 0}, {1, 0}};
    setitimer(ITIMER_VIRTUAL, &every_second, nullptr);
}

/// A library is set up before the program that uses it, and so before any of its CUDA calls.
[[gnu::constructor]] void begin_session() {
    session_process = getpid();
    if (const char* json = std::getenv(request_variable)) request() = decode_request(json);
    unsetenv(request_variable);
    sim::machine = {request().multiprocessors, request().failing_call, request().idle_kernels,
                    request().may_sample};
    sim::on_limit = [](const std::string& reason) {
        const sim::Place place = sim::Site::here().place();
        result().unsupported = place.file == nullptr
                                   ? reason
                                   : sformat("{}:{}: {}", place.file->name, place.line, reason);
        stop(exit_cannot_run, std::nullopt);
    };
    on_new_error = save_result;
    install_checks();
    sim::observers().insert(sim::observers().begin(), &the_watchdog());
    catch_signals();
    save_result();
}

/// This runs after the program's own destructors, which may still free memory.
[[gnu::destructor]] void end_session() {
    if (getpid() != session_process) return;
    sim::notify(&sim::Observer::on_exit);
    save_result();
}

}  // namespace
}  // namespace clinic::checker

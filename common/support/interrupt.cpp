#include "support/interrupt.hpp"

#include <pthread.h>
#include <semaphore.h>
#include <unistd.h>

#include <algorithm>
#include <atomic>
#include <cerrno>
#include <csignal>
#include <map>
#include <mutex>

namespace clinic {
namespace {

std::atomic<int> first_signal = 0;
std::atomic<bool> from_terminal = false;
std::atomic<int> delays = 0;
sem_t signalled;

struct Temporaries {
    std::mutex mutex;
    /// Who made each, because a forked process must leave its parent's alone.
    std::map<std::string, pid_t> paths;
};

/// Never destroyed: the watchdog may need it while the program exits.
Temporaries& temporaries() {
    static auto* const instance = new Temporaries;
    return *instance;
}

void remove_quietly(const std::filesystem::path& path) {
    std::error_code ignored;
    std::filesystem::remove_all(path, ignored);
}

void on_signal(int signal, siginfo_t* info, void* /*context*/) {
    if (first_signal != 0) return;
    from_terminal = signal == SIGINT && info->si_code == SI_KERNEL;
    first_signal = signal;
    sem_post(&signalled);
}

void* watchdog(void* /*unused*/) {
    while (sem_wait(&signalled) != 0 && errno == EINTR) {
    }
    for (int quiet_tenths = 0; quiet_tenths < 10;) {
        usleep(100'000);
        quiet_tenths = delays > 0 ? 0 : quiet_tenths + 1;
    }
    const std::lock_guard lock(temporaries().mutex);
    for (const auto& [path, owner] : temporaries().paths) {
        if (owner == getpid()) remove_quietly(path);
    }
    _exit(128 + first_signal);
}

bool is_ignored(int signal) {
    struct sigaction current {};
    sigaction(signal, nullptr, &current);
    return current.sa_handler == SIG_IGN;
}

void start_catching() {
    // A write beyond `ulimit -f` then fails like any other, and can be explained.
    std::signal(SIGXFSZ, SIG_IGN);
    sem_init(&signalled, 0, 0);
    pthread_t thread{};
    // With no watchdog, a caught signal might never end the program.
    if (pthread_create(&thread, nullptr, watchdog, nullptr) != 0) return;
    pthread_detach(thread);

    struct sigaction action {};
    action.sa_sigaction = on_signal;
    action.sa_flags = SA_SIGINFO | SA_RESTART;
    sigfillset(&action.sa_mask);
    for (const int signal : {SIGINT, SIGTERM, SIGPIPE}) sigaction(signal, &action, nullptr);
    if (!is_ignored(SIGHUP)) sigaction(SIGHUP, &action, nullptr);  // nohup ignores it
}

}  // namespace

void throw_if_interrupted() {
    if (first_signal != 0) throw Interrupted();
}

void catch_interrupts() {
    static std::once_flag once;
    std::call_once(once, start_catching);
}

int interrupt_signal() {
    return first_signal;
}

bool interrupt_came_from_terminal() {
    return from_terminal;
}

InterruptDelay::InterruptDelay() {
    ++delays;
}

InterruptDelay::~InterruptDelay() {
    --delays;
}

void track_temporary(const std::filesystem::path& path) {
    const std::lock_guard lock(temporaries().mutex);
    temporaries().paths[path.string()] = getpid();
}

bool is_temporary(const std::filesystem::path& path) {
    const std::lock_guard lock(temporaries().mutex);
    return std::ranges::any_of(temporaries().paths, [&](const auto& tracked) {
        return tracked.second == getpid() && path.native().starts_with(tracked.first + '/');
    });
}

void remove_temporary(const std::filesystem::path& path) {
    const std::lock_guard lock(temporaries().mutex);
    remove_quietly(path);
    temporaries().paths.erase(path.string());
}

}  // namespace clinic

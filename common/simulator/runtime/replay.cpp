#include "simulator/runtime/replay.hpp"

#include <sys/prctl.h>
#include <sys/time.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <csignal>

#include "simulator/runtime/access.hpp"
#include "simulator/runtime/executable_file.hpp"
#include "simulator/runtime/kernel_loops.hpp"

namespace clinic::sim {
namespace {

/// The processor time for one rerun. Other data can send a kernel into an endless loop.
itimerval patience{};

[[noreturn]] void run_experiment(const Launch& launch, const std::function<std::string()>& body,
                                 int answer_pipe) {
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    for (int number = 1; number < SIGRTMIN; ++number) std::signal(number, SIG_DFL);
    prctl(PR_SET_DUMPABLE, 0);
    const std::uint64_t accesses = launch.block_accesses * launch.clusters_checked();
    patience = {{}, {10 + static_cast<time_t>(accesses / 1'000'000), 0}};
    cut_loops(launch.trimmed ? LoopCut::cells : LoopCut::none);
    setitimer(ITIMER_VIRTUAL, &patience, nullptr);
    observers().clear();
    set_limit_handler([](const std::string&) { _exit(1); });

    const std::string answer = body();
    for (std::size_t sent = 0; sent < answer.size();) {
        const ssize_t count = write(answer_pipe, answer.data() + sent, answer.size() - sent);
        if (count <= 0) _exit(1);
        sent += count;
    }
    _exit(0);
}

void begin_rerun(const Watcher& watcher, bool sees_shared_loads) {
    static const Watcher* active = nullptr;
    active = &watcher;
    setitimer(ITIMER_VIRTUAL, &patience, nullptr);
    watchers = {};
    if (watcher) watchers.device = [](const Access& access) { (*active)(access); };
    if (!sees_shared_loads) {
        watchers.ignores = [](const Access& access) {
            return access.region->space == Space::shared && access.touch == Touch::read;
        };
    }
    order.settled = order.operation = ++order.now;
    flush_region_cache();
}

}  // namespace

std::optional<std::string> experiment(const Launch& launch,
                                      const std::function<std::string()>& body) {
    load_line_tables();
    std::array<int, 2> ends{};
    if (pipe(ends.data()) != 0) return std::nullopt;
    const pid_t child = fork();
    if (child == 0) run_experiment(launch, body, ends[1]);
    close(ends[1]);

    std::string answer;
    std::array<char, 4096> buffer{};
    ssize_t count = 0;
    while ((count = read(ends[0], buffer.data(), buffer.size())) != 0) {
        if (count < 0 && errno != EINTR) break;
        if (count > 0) answer.append(buffer.data(), count);
    }
    close(ends[0]);
    int status = 1;
    while (child > 0 && waitpid(child, &status, 0) < 0 && errno == EINTR) {
    }
    return status == 0 ? std::optional(answer) : std::nullopt;
}

bool rerun(Launch& launch, std::span<const std::uint64_t> blocks, const Watcher& watcher,
           bool sees_shared_loads) {
    begin_rerun(watcher, sees_shared_loads);
    for (const std::uint64_t block : blocks) {
        if (!run_block(launch, block)) return false;
    }
    return true;
}

bool rerun_thread(Launch& launch, std::uint32_t thread, const Watcher& watcher) {
    begin_rerun(watcher, true);
    return run_alone(launch, thread / launch.cluster_threads(), thread % launch.cluster_threads(),
                     1);
}

}  // namespace clinic::sim

// After `fork`, nothing here may allocate or take a lock: another thread may have held it just
// then, and that thread is gone in the copy.
#include "support/keeper.hpp"

#include <dirent.h>
#include <fcntl.h>
#include <sys/prctl.h>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <cstdlib>
#include <cstring>
#include <string_view>

#include "support/descriptor.hpp"
#include "support/format.hpp"

namespace clinic {
namespace {

/// A command as `exec` takes it. It is made before the `fork`.
struct ExecCall {
    explicit ExecCall(const Command& to_run) : command(to_run) {
        for (const std::string& argument : command.arguments)
            arguments.push_back(const_cast<char*>(argument.c_str()));
        arguments.push_back(nullptr);

        for (const auto& [name, value] : command.environment)
            settings.push_back(sformat("{}={}", name, value));
        for (std::string& setting : settings) environment.push_back(setting.data());
        for (char** ours = environ; *ours != nullptr; ++ours) {
            const std::string name(*ours, std::strcspn(*ours, "="));
            if (!command.environment.contains(name)) environment.push_back(*ours);
        }
        environment.push_back(nullptr);
    }

    const Command& command;
    std::vector<char*> arguments;
    std::vector<std::string> settings;
    std::vector<char*> environment;
};

[[noreturn]] void report_failure(const KeeperPipes& pipes) {
    const int cause = errno;
    [[maybe_unused]] const ssize_t written = write(pipes.failure, &cause, sizeof cause);
    _exit(127);
}

/// Asks for a signal when the parent dies, which it may have done already.
void follow_parent(pid_t parent, int signal) {
    prctl(PR_SET_PDEATHSIG, signal);
    if (getppid() != parent) _exit(127);
}

[[noreturn]] void become_child(ExecCall& call, const KeeperPipes& pipes) {
    const Command& command = call.command;
    if (command.capture) {
        dup2(open("/dev/null", O_RDONLY | O_CLOEXEC), STDIN_FILENO);
        dup2(pipes.out, STDOUT_FILENO);
        dup2(pipes.err, STDERR_FILENO);
    }
    if (!command.directory.empty() && chdir(command.directory.c_str()) != 0) report_failure(pipes);
    environ = call.environment.data();

    for (const int signal : {SIGINT, SIGTERM, SIGPIPE, SIGXFSZ}) std::signal(signal, SIG_DFL);
    sigset_t none;
    sigemptyset(&none);
    sigprocmask(SIG_SETMASK, &none, nullptr);
    execvp(call.arguments.front(), call.arguments.data());
    report_failure(pipes);
}

/// The parent's id from `/proc/PROCESS/stat`, which reads "id (name) state parent ...".
pid_t parent_of(const Descriptor& processes, const char* process) {
    const Descriptor folder(openat(processes.get(), process, O_RDONLY));
    const Descriptor file(openat(folder.get(), "stat", O_RDONLY));
    std::array<char, 256> line{};
    if (read(file.get(), line.data(), line.size() - 5) <= 0) return 0;
    const std::size_t name_end = std::string_view(line.data()).rfind(')');
    return name_end == std::string_view::npos ? 0 : std::atoi(&line[name_end + 4]);
}

/// Returns whether there was any child to kill.
bool kill_children() {
    // Not `opendir`, which allocates.
    const Descriptor processes(open("/proc", O_RDONLY));
    alignas(dirent64) std::array<char, 4096> entries{};
    bool found = false;
    for (long size = 0;
         (size = syscall(SYS_getdents64, processes.get(), entries.data(), entries.size())) > 0;) {
        for (long at = 0; at < size;) {
            const auto* entry = reinterpret_cast<const dirent64*>(&entries[at]);
            at += entry->d_reclen;
            const pid_t process = std::atoi(entry->d_name);
            if (process > 0 && parent_of(processes, entry->d_name) == getpid())
                found = kill(process, SIGKILL) == 0 || found;
        }
    }
    return found;
}

/// The children of each killed process become ours, and die in the next round.
void kill_descendants() {
    while (true) {
        const pid_t ended = waitpid(-1, nullptr, WNOHANG);
        if (ended < 0) return;
        if (ended > 0) continue;
        if (!kill_children()) return;
        wait(nullptr);
    }
}

int wait_for_child(pid_t child, pid_t owner) {
    sigset_t awaited;
    sigemptyset(&awaited);
    for (const int signal : {SIGCHLD, SIGINT, SIGTERM, keeper_kill_signal}) {
        sigaddset(&awaited, signal);
    }
    while (true) {
        siginfo_t info{};
        const int signal = sigwaitinfo(&awaited, &info);
        if (signal == keeper_kill_signal) kill(child, SIGKILL);
        if ((signal == SIGINT || signal == SIGTERM) && info.si_pid == owner) kill(child, signal);
        int status = 0;
        for (pid_t ended = 0; (ended = waitpid(-1, &status, WNOHANG)) > 0;) {
            if (ended == child) return shell_status(status);
        }
    }
}

[[noreturn]] void become_keeper(ExecCall& call, const KeeperPipes& pipes, pid_t owner) {
    follow_parent(owner, keeper_kill_signal);
    prctl(PR_SET_CHILD_SUBREAPER, 1);
    const pid_t keeper = getpid();
    const pid_t child = fork();
    if (child < 0) report_failure(pipes);
    if (child == 0) {
        follow_parent(keeper, SIGKILL);
        become_child(call, pipes);
    }
    const int status = wait_for_child(child, owner);
    kill_descendants();
    _exit(status);
}

}  // namespace

pid_t start_keeper(const Command& command, const KeeperPipes& pipes) {
    ExecCall call(command);
    // Were SIGCHLD ignored, as a parent can arrange, exit statuses would be thrown away.
    std::signal(SIGCHLD, SIG_DFL);
    // The keeper is born with every signal blocked, so none is lost and none ends it.
    sigset_t all;
    sigset_t before;
    sigfillset(&all);
    pthread_sigmask(SIG_SETMASK, &all, &before);
    const pid_t owner = getpid();
    const pid_t keeper = fork();
    if (keeper == 0) become_keeper(call, pipes, owner);
    pthread_sigmask(SIG_SETMASK, &before, nullptr);
    return keeper;
}

int shell_status(int wait_status) {
    return WIFSIGNALED(wait_status) ? 128 + WTERMSIG(wait_status) : WEXITSTATUS(wait_status);
}

}  // namespace clinic

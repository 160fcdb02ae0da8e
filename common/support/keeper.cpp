#include "support/keeper.hpp"

#include <dirent.h>
#include <fcntl.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <cstdlib>
#include <string_view>

#include "support/descriptor.hpp"

namespace clinic {
namespace {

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

[[noreturn]] void become_child(const Command& command, const KeeperPipes& pipes) {
    if (command.capture) {
        dup2(open("/dev/null", O_RDONLY | O_CLOEXEC), STDIN_FILENO);
        dup2(pipes.out, STDOUT_FILENO);
        dup2(pipes.err, STDERR_FILENO);
    }
    if (!command.directory.empty() && chdir(command.directory.c_str()) != 0) report_failure(pipes);
    for (const auto& [name, value] : command.environment) setenv(name.c_str(), value.c_str(), 1);
    std::vector<char*> arguments;
    arguments.reserve(command.arguments.size() + 1);
    for (const std::string& argument : command.arguments) {
        arguments.push_back(const_cast<char*>(argument.c_str()));
    }
    arguments.push_back(nullptr);

    for (const int signal : {SIGINT, SIGTERM, SIGPIPE, SIGXFSZ}) std::signal(signal, SIG_DFL);
    sigset_t none;
    sigemptyset(&none);
    sigprocmask(SIG_SETMASK, &none, nullptr);
    execvp(arguments.front(), arguments.data());
    report_failure(pipes);
}

/// The parent's id from `/proc/PROCESS/stat`, which reads "id (name) state parent ...".
pid_t parent_of(const std::string& process) {
    const Descriptor file(open(("/proc/" + process + "/stat").c_str(), O_RDONLY));
    std::array<char, 256> line{};
    if (read(file.get(), line.data(), line.size() - 5) <= 0) return 0;
    const std::size_t name_end = std::string_view(line.data()).rfind(')');
    return name_end == std::string_view::npos ? 0 : std::atoi(&line[name_end + 4]);
}

/// Returns whether there was any child to kill.
bool kill_children() {
    DIR* processes = opendir("/proc");
    if (processes == nullptr) return false;
    bool found = false;
    while (const dirent* entry = readdir(processes)) {
        const pid_t process = std::atoi(entry->d_name);
        if (process > 0 && parent_of(entry->d_name) == getpid() && kill(process, SIGKILL) == 0) {
            found = true;
        }
    }
    closedir(processes);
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

[[noreturn]] void become_keeper(const Command& command, const KeeperPipes& pipes, pid_t owner) {
    follow_parent(owner, keeper_kill_signal);
    prctl(PR_SET_CHILD_SUBREAPER, 1);
    const pid_t keeper = getpid();
    const pid_t child = fork();
    if (child < 0) report_failure(pipes);
    if (child == 0) {
        follow_parent(keeper, SIGKILL);
        become_child(command, pipes);
    }
    const int status = wait_for_child(child, owner);
    kill_descendants();
    _exit(status);
}

}  // namespace

pid_t start_keeper(const Command& command, const KeeperPipes& pipes) {
    // Were SIGCHLD ignored, as a parent can arrange, exit statuses would be thrown away.
    std::signal(SIGCHLD, SIG_DFL);
    // The keeper is born with every signal blocked, so none is lost and none ends it.
    sigset_t all;
    sigset_t before;
    sigfillset(&all);
    pthread_sigmask(SIG_SETMASK, &all, &before);
    const pid_t owner = getpid();
    const pid_t keeper = fork();
    if (keeper == 0) become_keeper(command, pipes, owner);
    pthread_sigmask(SIG_SETMASK, &before, nullptr);
    return keeper;
}

int shell_status(int wait_status) {
    return WIFSIGNALED(wait_status) ? 128 + WTERMSIG(wait_status) : WEXITSTATUS(wait_status);
}

}  // namespace clinic

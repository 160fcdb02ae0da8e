#include "support/process.hpp"

#include <fcntl.h>
#include <poll.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <cstdio>
#include <cstring>
#include <mutex>
#include <utility>

#include "support/descriptor.hpp"
#include "support/error.hpp"
#include "support/files.hpp"
#include "support/format.hpp"
#include "support/keeper.hpp"
#include "support/stopwatch.hpp"

namespace clinic {
namespace {

/// How long a child that was asked to stop has to write its report.
constexpr double grace_seconds = 3;
constexpr int poll_milliseconds = 20;
/// After a longer gap between two polls we had been suspended, as by Ctrl-Z, and the child with us.
constexpr double longest_gap_seconds = 0.25;

[[noreturn]] void fail_to_start(const Command& command, int cause) {
    const std::string& program = command.arguments.front();
    if (cause == EACCES && is_temporary(program)) {
        throw MachineFault(
            sformat("a program that was built in the temporary folder {} may not run, as when that "
                    "is mounted noexec",
                    temporary_folder().string()),
            "set TMPDIR to a folder where programs may run");
    }
    throw CannotRun(sformat("cannot run {}: {}", program, std::strerror(cause)));
}

/// A pipe from the child, and what has come through it.
struct Channel {
    Descriptor source;
    std::string text;
    bool truncated = false;

    void receive(std::size_t limit) {
        std::array<char, 65536> buffer;
        const ssize_t count = read(source.get(), buffer.data(), buffer.size());
        if (count <= 0) {
            source.reset();
            return;
        }
        const std::size_t room = limit - text.size();
        truncated = truncated || static_cast<std::size_t>(count) > room;
        text.append(buffer.data(), std::min<std::size_t>(count, room));
    }
};

/// One command, from its start to its end.
class Child {
public:
    explicit Child(const Command& command) : command_(command) {
        // A keeper that another thread forked now would hold our pipes open.
        static std::mutex starting;
        const std::lock_guard lock(starting);
        std::array<Descriptor, channel_count> sinks;
        for (int i = 0; i < channel_count; ++i) {
            std::array<int, 2> ends{};
            if (pipe2(ends.data(), O_CLOEXEC) != 0) fail_to_start(command, errno);
            channels_[i].source.reset(ends[0]);
            sinks[i].reset(ends[1]);
        }
        keeper_ = start_keeper(command, {sinks[out].get(), sinks[err].get(), sinks[failure].get()});
        if (keeper_ < 0) fail_to_start(command, errno);
    }

    ~Child() {
        if (keeper_ < 0) return;
        kill(keeper_, keeper_kill_signal);
        reap();
    }

    Child(const Child&) = delete;
    Child& operator=(const Child&) = delete;

    ProcessResult finish() {
        while (receive() || channels_[failure].source.is_open()) stop_if_due();
        result_.exit_status = reap();
        if (const std::string& message = channels_[failure].text; message.size() == sizeof(int)) {
            int cause = 0;
            std::memcpy(&cause, message.data(), sizeof cause);
            fail_to_start(command_, cause);
        }
        result_.interrupted = interrupt_signal() != 0;
        result_.truncated = channels_[out].truncated || channels_[err].truncated;
        result_.out = std::move(channels_[out].text);
        result_.err = std::move(channels_[err].text);
        return std::move(result_);
    }

private:
    enum : int { out, err, failure, channel_count };

    /// Waits a moment for output. Returns whether more may be waiting.
    bool receive() {
        std::array<pollfd, channel_count> polled{};
        for (int i = 0; i < channel_count; ++i) polled[i] = {channels_[i].source.get(), POLLIN, 0};
        const int patience = channels_[failure].source.is_open() ? poll_milliseconds : 0;
        const int ready = poll(polled.data(), polled.size(), patience);
        for (int i = 0; i < channel_count; ++i) {
            if (polled[i].revents == 0) continue;
            channels_[i].receive(i == failure ? sizeof(int) : command_.capture_limit);
        }
        return ready > 0 || (ready < 0 && errno == EINTR);
    }

    void stop_if_due() {
        seconds_run_ += std::min(std::exchange(since_poll_, {}).seconds(), longest_gap_seconds);
        if (asked_to_stop_at_) {
            if (seconds_run_ > *asked_to_stop_at_ + grace_seconds)
                kill(keeper_, keeper_kill_signal);
        } else if (interrupt_signal() != 0) {
            if (!interrupt_came_from_terminal()) kill(keeper_, SIGINT);
            asked_to_stop_at_ = seconds_run_;
        } else if (command_.timeout_seconds && seconds_run_ > *command_.timeout_seconds &&
                   channels_[failure].source.is_open()) {
            result_.timed_out = true;
            kill(keeper_, SIGTERM);
            asked_to_stop_at_ = seconds_run_;
        }
    }

    int reap() {
        int status = 0;
        while (waitpid(keeper_, &status, 0) < 0 && errno == EINTR) {
        }
        keeper_ = -1;
        return shell_status(status);
    }

    const Command& command_;
    std::array<Channel, channel_count> channels_;
    pid_t keeper_ = -1;
    Stopwatch since_poll_;
    double seconds_run_ = 0;
    std::optional<double> asked_to_stop_at_;
    ProcessResult result_;
};

}  // namespace

ProcessResult run_process(const Command& command) {
    if (command.arguments.empty()) throw CannotRun("cannot run an empty command");
    throw_if_interrupted();
    // What we printed must come out before what the child prints.
    if (!command.capture) std::fflush(nullptr);
    const InterruptDelay delay;
    return Child(command).finish();
}

}  // namespace clinic

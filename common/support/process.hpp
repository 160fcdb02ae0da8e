/// @file
/// Child processes, with no shell in between and none left behind.
#pragma once

#include <cstddef>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "support/interrupt.hpp"

namespace clinic {

/// A program to run, and how.
struct Command {
    std::vector<std::string> arguments{};              ///< The program, then its arguments.
    std::map<std::string, std::string> environment{};  ///< Set on top of ours.
    /// True: stdout and stderr are captured and stdin is empty. False: all three are ours.
    bool capture = true;
    /// After this long the child gets SIGTERM, and three seconds later SIGKILL. Time in which we
    /// are suspended does not count.
    std::optional<double> timeout_seconds{};
    /// Where it starts; empty for where we are.
    std::string directory{};
    /// How many bytes of each stream are kept, so that endless printing cannot fill our memory.
    std::size_t capture_limit = std::size_t{64} << 20;
};

/// How a child ended.
struct ProcessResult {
    int exit_status = 0;       ///< Its own status, or 128 + the signal that ended it.
    bool timed_out = false;    ///< We ended it, at the timeout.
    bool interrupted = false;  ///< We ended it, because we were told to stop (Ctrl-C).
    bool truncated = false;    ///< It printed more than Command::capture_limit.
    std::string out;           ///< Its stdout, if captured.
    std::string err;           ///< Its stderr, if captured.
};

/// Runs a command to its end. A SIGINT, SIGTERM or SIGHUP to us reaches the child as a SIGINT.
/// Whatever the child started ends with it, even if we are killed. Several threads may call this at
/// once. Throws CannotRun or MachineFault if it cannot be started, and Interrupted if we were told
/// to stop before.
ProcessResult run_process(const Command& command);

}  // namespace clinic

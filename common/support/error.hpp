/// @file
/// The exit statuses of every command, and the errors that end one early.
#pragma once

#include <stdexcept>
#include <string>

namespace clinic {

/// What a command's exit status means.
enum ExitStatus : int {
    exit_right = 0,       ///< Right, or no error found.
    exit_wrong = 1,       ///< A wrong result or an error finding.
    exit_bad_input = 2,   ///< Bad usage or bad input.
    exit_cannot_run = 3,  ///< Cannot run on this machine.
};

/// Bad usage or bad input. The message names the cause.
struct BadInput : std::runtime_error {
    using std::runtime_error::runtime_error;
};

/// The request is fine, but this machine or the simulator cannot carry it out.
struct CannotRun : std::runtime_error {
    using std::runtime_error::runtime_error;
};

/// The machine is out of order, so that nothing can be said about the learner's code. It is no
/// CannotRun, which a command may note against one kernel or file and go on: this ends the command.
struct MachineFault : std::runtime_error {
    /// The remedy is an order, such as "install g++".
    MachineFault(const std::string& cause, const std::string& remedy)
        : std::runtime_error(cause + "\nThe fault is this machine's, not your code's: " + remedy +
                             ".") {}
};

}  // namespace clinic

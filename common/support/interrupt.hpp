/// @file
/// Stopping tidily on Ctrl-C, SIGTERM, SIGHUP or a closed pipe.
///
/// The signal only sets a flag, which long loops poll with throw_if_interrupted(). A program that
/// has not ended a second later loses its temporary files and is ended from another thread.
#pragma once

#include <filesystem>
#include <stdexcept>

namespace clinic {

/// Thrown to unwind, and so to clean up, after Ctrl-C.
struct Interrupted : std::runtime_error {
    Interrupted() : std::runtime_error("interrupted") {}
};

/// Throws Interrupted if we were told to stop.
void throw_if_interrupted();

/// Starts to catch the signals. guarded_main() calls this.
void catch_interrupts();

/// The signal that told us to stop, or 0.
int interrupt_signal();

/// Whether the terminal sent that signal. Our children then got it too.
bool interrupt_came_from_terminal();

/// While one exists, an interrupted program is not ended by force.
class InterruptDelay {
public:
    InterruptDelay();
    ~InterruptDelay();
    InterruptDelay(const InterruptDelay&) = delete;
    InterruptDelay& operator=(const InterruptDelay&) = delete;
};

/// Has a temporary file or folder removed even if the program is ended by force.
void track_temporary(const std::filesystem::path& path);

/// Whether a path lies in a folder that this process tracks.
bool is_temporary(const std::filesystem::path& path);

/// Removes a tracked file or folder now, if it is still there.
void remove_temporary(const std::filesystem::path& path);

}  // namespace clinic

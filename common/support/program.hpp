/// @file
/// What every executable needs to know about itself and its surroundings.
#pragma once

#include <filesystem>
#include <functional>
#include <string_view>

namespace clinic {

/// Runs the body of a `main`. Turns an error into its message on stderr and the matching exit
/// status.
int guarded_main(std::string_view program, const std::function<int()>& body);

/// The folder that holds `bin`, `lib/clinic` and `share/clinic`: the build folder or the install
/// prefix, found from where this executable is.
std::filesystem::path prefix();

/// The project's version, such as "0.1.0".
std::string_view version();

/// What the user types to start `clinic`, for hints. In a checkout that is `./run`, which says so
/// in the environment variable CLINIC_COMMAND.
std::string_view clinic_command();

}  // namespace clinic

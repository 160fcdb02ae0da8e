/// @file
/// Tells a compiler that is out of order from a source that is wrong.
#pragma once

#include <functional>
#include <string>

#include "support/process.hpp"

namespace clinic::sim {

/// Throws MachineFault if a compiler or a linker that failed says that it lacked room, memory or
/// one of its own programs.
void throw_if_starved(const ProcessResult& failure);

/// For a failure that may not be the source's. `build_sample` sends a small right program the same
/// way. Throws MachineFault if that fails too, whatever the cause, or as throw_if_starved() does.
/// `variable` is the one in the environment that names the compiler.
void throw_if_toolchain_fault(const ProcessResult& failure, const char* variable,
                              const std::function<ProcessResult()>& build_sample);

/// The line of a failed tool's output that says most, or else its exit status.
std::string complaint_of(const ProcessResult& failure);

}  // namespace clinic::sim

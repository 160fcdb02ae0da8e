/// @file
/// Runs blocks of a launch again, on other data, without disturbing the program.
#pragma once

#include <functional>
#include <optional>
#include <span>
#include <string>

#include "simulator/runtime/observer.hpp"

namespace clinic::sim {

/// Runs an experiment in a forked copy of the program, with no observers, and returns its answer.
/// It may overwrite any memory. Nothing comes back if it crashes or does not end.
std::optional<std::string> experiment(const Launch& launch,
                                      const std::function<std::string()>& body);

/// Sees the accesses of a rerun.
using Watcher = std::function<void(const Access&)>;

/// In an experiment: runs these blocks as a new launch. False if one of them faults. The watcher
/// sees loads from shared memory only if it asks to, and they are counted only then.
bool rerun(Launch& launch, std::span<const std::uint64_t> blocks, const Watcher& watcher = {},
           bool sees_shared_loads = true);

/// As rerun(), for one thread with this Thread::number. See run_alone().
bool rerun_thread(Launch& launch, std::uint32_t thread, const Watcher& watcher);

}  // namespace clinic::sim

/// @file
/// Tries the kernels that a whole program got right on sizes that it did not use.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "protocol/simulation.hpp"
#include "simulator/driver/compile.hpp"

namespace clinic {

/// What a program must be linked with, for its kernels to be called again.
std::filesystem::path startup_hook_object();

/// Warnings and notes of the kind `other-sizes` for the launches in `entries`, within a second's
/// work. `command` is `clinic check` with the files. Where it is unsure, it says nothing.
std::vector<Finding> try_other_sizes(const sim::Build& build, const std::filesystem::path& program,
                                     const std::vector<Entry>& entries, const std::string& command);

}  // namespace clinic

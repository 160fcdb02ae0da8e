/// @file
/// Builds the learner's file into a worker, as CMake builds a lesson's own sources.
#pragma once

#include <filesystem>

#include "harness/backend.hpp"
#include "harness/contract.hpp"

namespace clinic {

/// Compiles the variant with its lesson's adapter and the harness. Throws BadInput if it does not
/// compile or lacks one of the lesson's functions, and CannotRun if there is no compiler.
void build_worker(const Variant& variant, const Backend& backend,
                  const std::filesystem::path& executable);

}  // namespace clinic

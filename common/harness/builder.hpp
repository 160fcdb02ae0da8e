/// @file
/// Builds the learner's file into a worker, as CMake builds a lesson's own sources.
#pragma once

#include <filesystem>
#include <vector>

#include "harness/backend.hpp"
#include "harness/contract.hpp"
#include "simulator/driver/compile.hpp"

namespace clinic {

/// Compiles the variant with its lesson's adapter and the harness. Throws BadInput if it does not
/// compile or lacks one of the lesson's functions, and MachineFault if no source could be
/// built here.
void build_worker(const Variant& variant, const Backend& backend,
                  const std::filesystem::path& executable);

/// Where the lessons' sources are kept. A copy of one finds the headers that they share from here.
std::filesystem::path lessons_folder();

/// The variant's source, and the headers that it includes.
std::vector<std::filesystem::path> files_of(const Variant& variant);

/// Compiles any sources with the harness, for the simulator.
void build_simulated_worker(sim::Build build, const std::filesystem::path& executable);

}  // namespace clinic

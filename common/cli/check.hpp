/// @file
/// `clinic check`: runs a whole program on the simulator and reports what went wrong.
#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "protocol/trace.hpp"
#include "simulator/driver/compile.hpp"

namespace clinic {

/// The options of `clinic check`.
struct CheckOptions {
    sim::Build build;                       ///< The sources, with `-I` and `-D`.
    std::vector<std::string> arguments;     ///< For the program.
    bool full = false;                      ///< Check every block, and leave out no host loop.
    bool trace = false;                     ///< Show what the threads did.
    std::optional<Cell> cell;               ///< Show how this cell came about instead.
    std::filesystem::path figure;           ///< Where to draw the trace; empty for nowhere.
    std::filesystem::path report;           ///< Where to write the JSON; empty for nowhere.
    std::optional<double> timeout_seconds;  ///< For the whole run.
};

/// Carries the command out, and returns its exit status. Throws BadInput or CannotRun.
int check(const CheckOptions& options);

}  // namespace clinic

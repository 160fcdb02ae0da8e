/// @file
/// `clinic check`: runs the learner's code on the simulator and reports what went wrong.
#pragma once

#include <filesystem>
#include <optional>

#include "cli/programs.hpp"
#include "entries/no_main.hpp"
#include "protocol/trace.hpp"

namespace clinic {

/// The options of `clinic check`.
struct CheckOptions {
    Program program;               ///< As it was named: its sources may be a folder or a notebook.
    EntryOptions entry;            ///< For a file with no `main`.
    int notebook_cell = 0;         ///< The one cell to check, from 1; 0 for all.
    bool ask_nvcc = true;          ///< About registers, where they may run short.
    bool debug = false;            ///< Afterwards, run it again in gdb.
    bool full = false;             ///< Check every block, and leave out no host loop.
    bool trace = false;            ///< Show what the threads did.
    std::optional<Cell> cell;      ///< Show how this cell came about instead.
    std::filesystem::path figure;  ///< Where to draw the trace; empty for nowhere.
    std::filesystem::path report;  ///< Where to write the JSON; empty for nowhere.
    std::optional<double> timeout_seconds;  ///< For the whole run.
};

/// Carries the command out, and returns its exit status. Throws BadInput or CannotRun.
int check(const CheckOptions& options);

}  // namespace clinic

/// @file
/// `clinic bench`: the speed lessons beside cuBLAS.
#pragma once

#include <string>
#include <vector>

#include "bench/results.hpp"
#include "harness/backend.hpp"

namespace clinic {

/// What `clinic bench` was asked for.
struct BenchOptions {
    std::vector<Shape> sizes;          ///< `--size`; none for the usual ones.
    std::vector<std::string> lessons;  ///< `--lesson`; none for all.
    std::string report;                ///< `--report`; empty for none.
    std::string command;               ///< The command line, for the report.
};

/// What is to be timed, on which shapes. A lesson that the card cannot run is left out. Throws
/// BadInput, or CannotRun if such a lesson was asked for.
std::vector<bench::Section> plan_benchmark(const BenchOptions& options, const Backend& backend);

/// Times it, prints the tables, writes the report and returns the exit status. Throws BadInput, or
/// CannotRun if there is no GPU or no cuBLAS.
int run_benchmark(const BenchOptions& options);

}  // namespace clinic

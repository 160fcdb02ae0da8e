/// @file
/// Running nvcc on the learner's file, and asking it what the kernels would take of a GPU.
#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "protocol/simulation.hpp"
#include "support/process.hpp"

namespace clinic {

/// Compiles the source, followed by `epilogue`, in a folder of the caller's. Returns nothing if
/// there is no nvcc.
std::optional<ProcessResult> run_nvcc(const std::filesystem::path& source,
                                      const std::string& epilogue,
                                      std::vector<std::string> arguments,
                                      const std::filesystem::path& folder);

/// What one kernel takes of an H100.
struct Resources {
    std::int64_t registers = 0;  ///< For each thread.
    /// What a thread keeps in local memory: spilled registers, and arrays that got none.
    std::int64_t spilled_bytes = 0;
    std::int64_t warps = 0;  ///< How many of its warps fit on a multiprocessor at once.
};

/// The most warps that a multiprocessor of an H100 holds.
constexpr std::int64_t most_warps = 64;

/// What nvcc says of a kernel.
struct NvccAnswer {
    std::optional<Resources> resources;  ///< If it could say.
    std::string obstacle;                ///< If not: why, as a clause.
};

/// Asks nvcc about the kernel of this launch. If several may be meant, as with a template, the
/// answer is for the greediest. It needs no GPU.
NvccAnswer ask_nvcc(const std::filesystem::path& source, const LaunchSummary& launch);

/// How many warps fit on a multiprocessor of an H100, in blocks that take this much.
std::int64_t resident_warps(std::int64_t threads, std::int64_t registers,
                            std::int64_t shared_bytes);

}  // namespace clinic

/// @file
/// Where lessons run: on a GPU or on the simulator.
#pragma once

#include <cstdint>
#include <filesystem>
#include <string>
#include <string_view>

#include "harness/contract.hpp"

namespace clinic {

/// A GPU that our workers can use, or the simulator.
struct Backend {
    bool gpu = false;         ///< False for the simulator.
    std::string device;       ///< The GPU's name.
    int architecture = 0;     ///< Its compute capability, such as 90.
    std::int64_t memory = 0;  ///< Its free memory, in bytes.
    /// If the simulator stands in for a GPU that cannot be used, or not for this lesson:
    /// why, as a clause.
    std::string obstacle;

    /// "gpu" or "cpu", as options and reports spell it.
    [[nodiscard]] const char* name() const { return gpu ? "gpu" : "cpu"; }
    /// The folder of the workers that were built for it, and of its harness.
    [[nodiscard]] std::filesystem::path workers() const;
    /// "the CPU simulator", or "the GPU" and its name.
    [[nodiscard]] std::string description() const;
};

/// Turns "auto", "gpu" or "cpu" into a backend. Throws CannotRun, with the cause, if "gpu" is asked
/// for and there is no usable one.
Backend choose_backend(std::string_view wanted);

/// The same for one lesson, which may need a newer card than the one that is there.
Backend choose_backend(std::string_view wanted, const Contract& contract);

/// The backend itself if it can run the lesson, or else the simulator, with the obstacle.
Backend backend_for(const Contract& contract, const Backend& backend);

}  // namespace clinic

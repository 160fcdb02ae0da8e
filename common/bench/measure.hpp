/// @file
/// Has a GPU worker check and time its kernel.
#pragma once

#include <filesystem>
#include <functional>
#include <vector>

#include "bench/results.hpp"
#include "matrix/element_type.hpp"

namespace clinic::bench {

/// Whether a machine without cuBLAS is an error.
enum class Rival { required, optional };

/// Times the worker's kernel on random inputs of each shape. There is a Timing for each: a wrong
/// result, a CUDA error or a crash becomes its failure. Throws CannotRun if the fault is the
/// machine's: no usable GPU, too little memory, or no cuBLAS where that is required.
Timings measure(const std::filesystem::path& worker, ElementType type,
                const std::vector<Shape>& shapes, Rival rival);

/// Measures every run, with a progress bar, and calls `done` for each section as it is complete.
/// Returns the card. Throws as measure() does.
Card measure_all(std::vector<Section>& sections, Rival rival,
                 const std::function<void(const Card&, const Section&)>& done);

}  // namespace clinic::bench

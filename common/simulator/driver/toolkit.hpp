/// @file
/// What the real CUDA Toolkit has and the simulator lacks, so that it can be named.
#pragma once

#include <filesystem>
#include <set>
#include <string>
#include <string_view>

namespace clinic::sim {

/// Whether this is a header of the toolkit, of a library that goes with it, or of its samples.
bool is_toolkit_header(std::string_view name);

/// The simulator's header that stands for one of the toolkit's. Empty if it has none.
std::string simulator_header_for(const std::string& name);

/// Whether this folder holds a real toolkit's headers.
bool is_toolkit_folder(const std::filesystem::path& folder);

/// `cuda_runtime.h` for `C:/CUDA/v9.0/include/cuda_runtime.h`.
std::string below_include_folder(std::string_view path);

/// Whether this file is a header of a real toolkit, and not one of the simulator's.
bool is_real_toolkit_header(std::string_view path);

/// What stands before the name of a missing member of `cudaDeviceProp`.
inline constexpr std::string_view property_prefix = "cudaDeviceProp::";

/// If a name that the compiler or the linker could not find belongs to something that is not
/// simulated, a sentence that says so. Otherwise empty: it is the learner's mistake.
/// @param name What was not found.
/// @param headers The toolkit's headers that the program includes.
std::string explain_missing_name(const std::string& name, const std::set<std::string>& headers);

/// The sentence for something that is not simulated.
std::string not_simulated(std::string_view what);

}  // namespace clinic::sim

/// @file
/// Finding nvcc, and reading what it says of a source's kernels.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "support/process.hpp"

namespace clinic {

/// Runs nvcc with the command's arguments. Returns nothing if there is no nvcc. It passes names
/// through a shell, so give it only plain ones.
std::optional<ProcessResult> run_cuda_compiler(Command command);

/// The options with which nvcc reports what each kernel takes of an H100. It needs no GPU.
std::vector<std::string> ptxas_report_options();

/// One kernel in that report.
struct CompiledKernel {
    std::string symbol;             ///< The linker's name for it.
    std::int64_t registers = 0;     ///< For each thread.
    std::int64_t stack_bytes = 0;   ///< For each thread.
    std::int64_t shared_bytes = 0;  ///< In arrays of fixed size, for each block.
};

/// The kernels in what nvcc then writes to stderr.
std::vector<CompiledKernel> read_ptxas_report(std::string_view report);

/// Whether the linker's name may be that of a function with this plain name.
bool is_symbol_for(std::string_view symbol, std::string_view name);

/// The `gemm` of `fast::gemm<8>`.
std::string_view plain_kernel_name(std::string_view spelling);

}  // namespace clinic

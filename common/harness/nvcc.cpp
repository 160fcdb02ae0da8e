#include "harness/nvcc.hpp"

#include <algorithm>
#include <string_view>
#include <tuple>

#include "simulator/source/tokens.hpp"
#include "support/cuda_compiler.hpp"
#include "support/encoding.hpp"
#include "support/files.hpp"
#include "support/format.hpp"
#include "support/text.hpp"

namespace clinic {
namespace {

namespace fs = std::filesystem;

/// A launch through a pointer has only the pointer's name, and then any kernel may be meant.
void keep_those_named(std::vector<CompiledKernel>& kernels, std::string_view name) {
    const auto is_other = [&](const CompiledKernel& kernel) {
        return !is_symbol_for(kernel.symbol, name);
    };
    if (!std::all_of(kernels.begin(), kernels.end(), is_other)) std::erase_if(kernels, is_other);
}

std::string first_error(const std::string& output) {
    for (const std::string_view line : split_lines(output)) {
        if (line.find("error") != line.npos || line.find("fatal") != line.npos) {
            return sformat(" ({})", line);
        }
    }
    return "";
}

std::int64_t round_up(std::int64_t number, std::int64_t unit) {
    return (number + unit - 1) / unit * unit;
}

}  // namespace

std::optional<ProcessResult> run_nvcc(const fs::path& source, const std::string& epilogue,
                                      std::vector<std::string> arguments, const fs::path& folder) {
    fs::create_directory_symlink(fs::absolute(source).parent_path(), folder / "headers");
    replace_file(folder / "unit.cu",
                 sformat("#line 1 {}\n{}\n\n#line 1 \"<clinic>\"\n{}",
                         sim::string_literal(source.string()), read_text(source), epilogue));
    arguments.insert(arguments.begin(), {"-std=c++17", "-O2", "-Iheaders", "unit.cu"});
    std::optional<ProcessResult> result = run_cuda_compiler(
        {.arguments = arguments, .environment = {{"TMPDIR", folder}}, .directory = folder});
    throw_if_interrupted();
    return result;
}

NvccAnswer ask_nvcc(const fs::path& source, const LaunchSummary& launch) {
    const TemporaryDirectory folder;
    const std::optional<ProcessResult> result =
        run_nvcc(source, "", ptxas_report_options(), folder.path());
    if (!result) return {std::nullopt, "nvcc is not installed"};
    std::vector<CompiledKernel> kernels = read_ptxas_report(result->err);
    if (result->exit_status != 0 || kernels.empty()) {
        return {std::nullopt, "nvcc did not compile the file" + first_error(result->err)};
    }
    keep_those_named(kernels, plain_kernel_name(launch.kernel));
    const CompiledKernel& kernel =
        *std::max_element(kernels.begin(), kernels.end(), [](const auto& one, const auto& other) {
            return std::tie(one.stack_bytes, one.registers) <
                   std::tie(other.stack_bytes, other.registers);
        });
    const std::int64_t warps = resident_warps(launch.threads / launch.blocks, kernel.registers,
                                              kernel.shared_bytes + launch.dynamic_shared_bytes);
    return {Resources{kernel.registers, kernel.stack_bytes, warps}, ""};
}

std::int64_t resident_warps(std::int64_t threads, std::int64_t registers,
                            std::int64_t shared_bytes) {
    constexpr std::int64_t lanes = 32;
    constexpr std::int64_t most_blocks = 32;
    constexpr std::int64_t quarters = 4;  // Each has its own registers, and holds whole warps.
    constexpr std::int64_t registers_per_quarter = 16384;
    constexpr std::int64_t shared_memory = 233472;
    constexpr std::int64_t reserved_for_each_block = 1024;

    const std::int64_t warps = round_up(threads, lanes) / lanes;
    const std::int64_t by_registers =
        quarters * (registers_per_quarter / (lanes * round_up(registers, 8)));
    const std::int64_t by_memory =
        shared_memory / round_up(shared_bytes + reserved_for_each_block, 128);
    return warps * std::min({most_blocks, most_warps / warps, by_registers / warps, by_memory});
}

}  // namespace clinic

#include "simulator/runtime/register_limit.hpp"

#include <algorithm>
#include <map>
#include <optional>

#include "simulator/include/clinic/source_facts.h"
#include "simulator/runtime/call.hpp"
#include "simulator/runtime/card.hpp"
#include "simulator/runtime/symbols.hpp"
#include "support/cuda_compiler.hpp"
#include "support/files.hpp"
#include "support/format.hpp"
#include "support/text.hpp"

namespace clinic::sim {
namespace {

constexpr unsigned registers_per_thread = 255;

/// For each kernel, by the linker's name, the registers that a thread takes.
using RegisterCounts = std::map<std::string, unsigned, std::less<>>;

struct AskableSource {
    std::vector<std::string_view> kernels;
    const char* unit;
    std::vector<std::string_view> include_dirs;
    std::optional<RegisterCounts> counts;
};

std::vector<AskableSource>& askable_sources() {
    static auto* all = new std::vector<AskableSource>;
    return *all;
}

/// Registers go to four warps at a time, and to a thread in eights.
unsigned registers_left_for_each(unsigned threads) {
    constexpr unsigned group = 4 * card::warp_lanes;
    return card::registers_per_block / ((threads + group - 1) / group * group) / 8 * 8;
}

RegisterCounts ask_nvcc(const AskableSource& source) {
    constexpr double patience_seconds = 60;
    const TemporaryDirectory folder;
    replace_file(folder.path() / "unit.cu", source.unit);
    Command command{.arguments = ptxas_report_options(),
                    .environment = {{"TMPDIR", "."}},
                    .timeout_seconds = patience_seconds,
                    .directory = folder.path()};
    for (const std::string_view dir : source.include_dirs) {
        const std::string link = sformat("include{}", command.arguments.size());
        std::filesystem::create_directory_symlink(dir, folder.path() / link);
        command.arguments.push_back("-I" + link);
    }
    command.arguments.emplace_back("unit.cu");
    RegisterCounts counts;
    if (const std::optional<ProcessResult> result = run_cuda_compiler(command)) {
        for (const CompiledKernel& kernel : read_ptxas_report(result->err))
            counts[kernel.symbol] = kernel.registers;
    }
    return counts;
}

const RegisterCounts& counts_of(AskableSource& source) {
    if (source.counts) return *source.counts;
    try {
        return source.counts.emplace(ask_nvcc(source));
    } catch (const std::exception&) {
        return source.counts.emplace();  // With no room for its files, we do without nvcc.
    }
}

/// A template whose arguments are deduced has no symbol, only the text of the launch.
bool launches_kernel(const Launch& launch, std::string_view name) {
    if (launch.kernel.function != nullptr)
        return is_symbol_for(symbol_of(launch.kernel.function), name);
    return plain_kernel_name(launch.configuration.kernel) == name;
}

/// If it is not clear which of a template's instances runs, the most frugal counts. 0 if none does.
unsigned registers_taken(const RegisterCounts& counts, const Launch& launch,
                         std::string_view name) {
    if (const auto exact = counts.find(symbol_of(launch.kernel.function)); exact != counts.end())
        return exact->second;
    unsigned fewest = 0;
    for (const auto& [symbol, count] : counts) {
        if (is_symbol_for(symbol, name) && (fewest == 0 || count < fewest)) fewest = count;
    }
    return fewest;
}

}  // namespace

RegistersFact::RegistersFact(const char* kernels, const char* unit, const char* include_dirs) {
    askable_sources().push_back({split_lines(kernels), unit, split_lines(include_dirs), {}});
}

std::string register_shortage(const Launch& launch) {
    const unsigned most = registers_left_for_each(launch.block_threads());
    if (most >= registers_per_thread || !machine.asks_nvcc) return {};
    for (AskableSource& source : askable_sources()) {
        const auto is_launched = [&](std::string_view name) {
            return launches_kernel(launch, name);
        };
        const auto name = std::ranges::find_if(source.kernels, is_launched);
        const unsigned taken =
            name == source.kernels.end() ? 0 : registers_taken(counts_of(source), launch, *name);
        if (taken == 0) continue;
        if (taken <= most) break;
        return sformat(
            "nvcc gives each thread {} registers, and a block of {} threads has room for {} each",
            taken, launch.block_threads(), most);
    }
    return {};
}

}  // namespace clinic::sim

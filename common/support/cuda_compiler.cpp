#include "support/cuda_compiler.hpp"

#include <cstdlib>

#include "support/error.hpp"
#include "support/format.hpp"
#include "support/text.hpp"

namespace clinic {
namespace {

/// The 32 of "Used 32 registers", or 0 if the line lacks those words.
std::int64_t number_before(std::string_view line, std::string_view words) {
    const std::size_t end = line.find(words);
    if (end == std::string_view::npos || end == 0) return 0;
    return std::strtoll(&line[line.rfind(' ', end - 1) + 1], nullptr, 10);
}

}  // namespace

std::optional<ProcessResult> run_cuda_compiler(Command command) {
    command.arguments.emplace(command.arguments.begin());
    const char* chosen = std::getenv("CUDACXX");
    for (const char* nvcc : {chosen, CLINIC_BUILD_NVCC, "nvcc", "/usr/local/cuda/bin/nvcc"}) {
        if (nvcc == nullptr || *nvcc == '\0') continue;
        command.arguments.front() = nvcc;
        try {
            return run_process(command);
        } catch (const CannotRun&) {
            continue;
        }
    }
    return std::nullopt;
}

std::vector<std::string> ptxas_report_options() {
    return {"-arch=sm_90", "-cubin", "-Xptxas=-v", "-w"};
}

std::vector<CompiledKernel> read_ptxas_report(std::string_view report) {
    constexpr std::string_view lead = "entry function '";
    std::vector<CompiledKernel> kernels;
    for (const std::string_view line : split_lines(report)) {
        if (const std::size_t at = line.find(lead); at != std::string_view::npos) {
            const std::string_view rest = line.substr(at + lead.size());
            kernels.push_back({std::string(rest.substr(0, rest.find('\'')))});
        }
        if (kernels.empty()) continue;
        kernels.back().registers += number_before(line, " registers");
        kernels.back().stack_bytes += number_before(line, " bytes stack frame");
        kernels.back().shared_bytes += number_before(line, " bytes smem");
    }
    return kernels;
}

bool is_symbol_for(std::string_view symbol, std::string_view name) {
    return symbol == name || symbol.find(sformat("{}{}", name.size(), name)) != symbol.npos;
}

std::string_view plain_kernel_name(std::string_view spelling) {
    spelling = spelling.substr(0, spelling.find('<'));
    return spelling.substr(spelling.rfind(':') + 1);
}

}  // namespace clinic

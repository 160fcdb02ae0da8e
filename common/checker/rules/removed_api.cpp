/// @file
/// `removed-api`: a name that current CUDA has removed. The simulator runs it all the same.
#include <algorithm>
#include <array>

#include "checker/findings/findings.hpp"
#include "checker/findings/source_code.hpp"
#include "checker/rules/rules.hpp"
#include "support/format.hpp"

namespace clinic::checker {
namespace {

struct Removal {
    std::string_view name;  // A member of cudaDeviceProp starts with a dot.
    std::string_view replacement;
};

constexpr std::array removals{
    Removal{"cudaThreadSynchronize", "cudaDeviceSynchronize"},
    Removal{"cudaThreadExit", "cudaDeviceReset"},
    Removal{"cudaThreadSetLimit", "cudaDeviceSetLimit"},
    Removal{"cudaThreadSetCacheConfig", "cudaDeviceSetCacheConfig"},
    Removal{"__shfl", "__shfl_sync"},
    Removal{"__shfl_up", "__shfl_up_sync"},
    Removal{"__shfl_down", "__shfl_down_sync"},
    Removal{"__shfl_xor", "__shfl_xor_sync"},
    Removal{"__ballot", "__ballot_sync"},
    Removal{"__any", "__any_sync"},
    Removal{"__all", "__all_sync"},
    Removal{".clockRate", "cudaDeviceGetAttribute with cudaDevAttrClockRate"},
    Removal{".memoryClockRate", "cudaDeviceGetAttribute with cudaDevAttrMemoryClockRate"},
    Removal{".computeMode", "cudaDeviceGetAttribute with cudaDevAttrComputeMode"},
    Removal{".kernelExecTimeoutEnabled",
            "cudaDeviceGetAttribute with cudaDevAttrKernelExecTimeout"},
    Removal{".deviceOverlap", "asyncEngineCount"},
};

// The source is searched, since nvcc rejects these even on a path that never runs.
void report_removals(const sim::EmbeddedSource& file) {
    const std::vector<sim::Token> tokens = sim::every_token(file.text);
    for (const auto& [name, replacement] : removals) {
        const bool is_member = name.starts_with('.');
        const std::string_view word = name.substr(is_member ? 1 : 0);
        const auto is_use = [&](const sim::Token& before, const sim::Token& token) {
            return token == word && (!is_member || before == ".");
        };
        const auto at = std::adjacent_find(tokens.begin(), tokens.end(), is_use);
        if (at == tokens.end()) continue;
        Finding finding = finding_at(place_at(file, at[1]), Severity::warning, "removed-api",
                                     sformat("{} no longer compiles with CUDA 13", word));
        finding.advice = sformat("use {}", replacement);
        report_in_turn(finding, SIZE_MAX);  // It causes nothing in the run, so it comes last.
    }
}

class RemovedApiCheck final : public sim::Observer {
    void on_source_fact() override {
        for (; files_seen_ < sim::source_files().size(); ++files_seen_)
            report_removals(*sim::source_files()[files_seen_]);
    }

    std::size_t files_seen_ = 0;
};

}  // namespace

sim::Observer* removed_api_check() {
    return new RemovedApiCheck;
}

}  // namespace clinic::checker

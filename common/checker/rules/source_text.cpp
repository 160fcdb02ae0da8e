/// @file
/// Reports what was found while the program was built, and `nvcc-refuses` for too much constant
/// memory, whose size only the built program knows.
#include <map>
#include <utility>

#include "checker/findings/findings.hpp"
#include "checker/rules/rules.hpp"
#include "protocol/simulation.hpp"
#include "simulator/runtime/source_facts.hpp"
#include "simulator/runtime/symbols.hpp"
#include "support/format.hpp"

namespace clinic::checker {
namespace {

class SourceTextCheck final : public sim::Observer {
    void on_source_fact() override {
        for (; variables_seen_ < sim::device_variables().size(); ++variables_seen_)
            count(sim::device_variables()[variables_seen_]);
        const char* json = sim::findings_of_build();
        if (json == nullptr || std::exchange(reported_, true)) return;
        for (const Finding& finding : decode_result(json).findings) report(finding);
    }

    void count(const sim::DeviceVariable& variable) {
        constexpr std::size_t limit = 65536;
        std::size_t& total = constant_bytes_[variable.place.file];
        if (!variable.constant || total > limit) return;
        total += sim::variable_bytes(variable.name);
        if (total <= limit) return;
        Finding finding =
            error_at(variable.place, "nvcc-refuses",
                     sformat("nvcc will not compile this: {} does not fit in constant memory",
                             variable.name));
        finding.details = {
            sformat("with it the file has {} bytes of __constant__ data, and the limit is {}",
                    total, limit)};
        finding.advice = "keep it in memory from cudaMalloc, or declare it __device__";
        report(finding);
    }

    std::size_t variables_seen_ = 0;
    std::map<const sim::EmbeddedSource*, std::size_t> constant_bytes_;
    bool reported_ = false;
};

}  // namespace

sim::Observer* source_text_check() {
    return new SourceTextCheck;
}

}  // namespace clinic::checker

#include "protocol/verdict.hpp"

#include <algorithm>
#include <nlohmann/json.hpp>

namespace clinic {

Verdict verdict_on(const SimulationResult& result) {
    if (has_error(result.findings)) return Verdict::wrong;
    Verdict worst = Verdict::none;
    for (const KernelResult& kernel : result.kernels) worst = std::max(worst, kernel.verdict);
    const bool cut_short = !result.unsupported.empty() ||
                           std::ranges::any_of(result.findings, [](const Finding& finding) {
                               return finding.kind == "timeout";
                           });
    return worst == Verdict::right && !cut_short ? worst : Verdict::unjudged;
}

const char* name_of(Verdict verdict) {
    if (verdict == Verdict::wrong) return "wrong";
    return verdict == Verdict::right ? "right" : "unjudged";
}

std::string report_json(const SimulationResult& result, int exit_status) {
    using Json = nlohmann::json;
    Json kernels = Json::array();
    for (const KernelResult& kernel : result.kernels) {
        Json& entry = kernels.emplace_back(Json{{"name", kernel.name},
                                                {"verdict", name_of(kernel.verdict)},
                                                {"blocks", kernel.blocks},
                                                {"blocks_checked", kernel.blocks_checked}});
        if (kernel.shape)
            entry.update({{"m", kernel.shape->m}, {"n", kernel.shape->n}, {"k", kernel.shape->k}});
        if (kernel.verdict == Verdict::right) entry["product"] = kernel.text;
        if (!kernel.call.empty()) entry["call"] = kernel.call;
        if (!kernel.rule.empty()) entry.update({{"rule", kernel.rule}, {"shapes", kernel.shapes}});
        if (entry["verdict"] == "unjudged") entry["reason"] = kernel.text;
    }
    const Json report{{"verdict", name_of(verdict_on(result))},
                      {"kernels", kernels},
                      {"findings", Json::parse(encode(result.findings))},
                      {"launches", result.launch_count},
                      {"left_out", result.left_out},
                      {"program_exit_status", exit_status}};
    return report.dump(-1, ' ', false, Json::error_handler_t::replace) + "\n";
}

}  // namespace clinic

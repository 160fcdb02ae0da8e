#include "protocol/verdict.hpp"

#include <algorithm>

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

}  // namespace clinic

#include "checker/findings/sink.hpp"

#include <algorithm>
#include <tuple>
#include <utility>

namespace clinic::checker {
namespace {

auto weight_of(const KernelResult& verdict) {
    const Shape shape = verdict.shape.value_or(Shape{});
    return std::tuple(verdict.verdict, shape.m * shape.n * shape.k, verdict.blocks);
}

}  // namespace

SimulationResult Sink::collect() const {
    SimulationResult whole = result;
    std::multimap<std::pair<Severity, std::size_t>, const Finding*> order;
    for (const KeptFinding& kept : findings)
        order.emplace(std::pair(kept.finding.severity, kept.turn), &kept.finding);
    for (const auto& [key, finding] : order) whole.findings.push_back(*finding);

    for (const KernelResult& verdict : verdicts) {
        const auto same = std::ranges::find(whole.kernels, verdict.name, &KernelResult::name);
        if (same == whole.kernels.end()) {
            whole.kernels.push_back(verdict);
        } else if (weight_of(verdict) > weight_of(*same)) {
            *same = verdict;
        }
    }
    return whole;
}

Sink& sink() {
    static auto* one = new Sink;
    return *one;
}

}  // namespace clinic::checker

#include "checker/findings/verdicts.hpp"

#include <algorithm>
#include <deque>
#include <tuple>

namespace clinic::checker {
namespace {

std::deque<KernelResult>& verdicts() {
    static auto* all = new std::deque<KernelResult>;
    return *all;
}

auto weight_of(const KernelResult& verdict) {
    const Shape shape = verdict.shape.value_or(Shape{});
    return std::tuple(verdict.verdict, shape.m * shape.n * shape.k, verdict.blocks);
}

}  // namespace

KernelResult& record_verdict(KernelResult verdict) {
    return verdicts().emplace_back(std::move(verdict));
}

std::vector<KernelResult> merged_verdicts() {
    std::vector<KernelResult> merged;
    for (const KernelResult& verdict : verdicts()) {
        const auto same = std::find_if(merged.begin(), merged.end(), [&](const auto& other) {
            return other.name == verdict.name;
        });
        if (same == merged.end()) {
            merged.push_back(verdict);
        } else if (weight_of(verdict) > weight_of(*same)) {
            *same = verdict;
        }
    }
    return merged;
}

}  // namespace clinic::checker

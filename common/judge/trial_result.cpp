#include "judge/trial_result.hpp"

#include <algorithm>

namespace clinic {

const TrialResult* SourceResult::first_failure() const {
    for (const TrialResult& result : trials) {
        if (!result.passed()) return &result;
    }
    return nullptr;
}

std::vector<Finding> SourceResult::findings() const {
    std::vector<Finding> all;
    const auto add = [&](const Finding& finding) {
        const bool known = std::any_of(all.begin(), all.end(), [&](const Finding& other) {
            return other.kind == finding.kind && other.line == finding.line &&
                   other.file == finding.file;
        });
        if (!known) all.push_back(finding);
    };
    for (const Severity severity : {Severity::error, Severity::warning, Severity::note}) {
        for (const TrialResult& result : trials) {
            for (const Finding& finding : result.simulation.findings) {
                if (finding.severity == severity) add(finding);
            }
        }
    }
    return all;
}

const char* name_of(Fault fault) {
    switch (fault) {
        case Fault::none:
            return "right";
        case Fault::stopped:
            return "stopped";
        case Fault::wrong_result:
            return "wrong result";
        case Fault::wrong_text:
            return "wrong output";
        case Fault::broke_a_rule:
            return "right by luck";
        case Fault::carried_on:
            return "error not reported";
        case Fault::wrong_time:
            return "wrong time";
        case Fault::leaked:
            return "memory not freed";
        case Fault::on_the_host:
            break;
    }
    return "not computed by a kernel";
}

}  // namespace clinic

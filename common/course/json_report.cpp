#include "course/json_report.hpp"

#include <nlohmann/json.hpp>

#include "judge/pattern.hpp"

namespace clinic {
namespace {

using nlohmann::json;

std::string reason_for(const Outcome& outcome) {
    if (outcome.fault == Fault::wrong_result) return find_pattern(outcome).sentence;
    return outcome.remark.empty() ? name_of(outcome.fault) : outcome.remark;
}

json to_json(const Outcome& outcome) {
    const Trial& trial = outcome.problem.trial;
    json entry;
    entry["name"] = trial.label;
    entry["m"] = trial.shape.m;
    entry["n"] = trial.shape.n;
    entry["k"] = trial.shape.k;
    entry["type"] = std::string(type_name(outcome.problem.type()));
    if (outcome.problem.random) entry["seed"] = outcome.problem.seed;
    entry["passed"] = outcome.passed();
    if (!outcome.passed()) entry["reason"] = reason_for(outcome);
    return entry;
}

json to_json(const Verdict& verdict) {
    json entry;
    entry["variant"] = verdict.variant.is_own() ? verdict.variant.label() : verdict.variant.name;
    entry["correct"] = verdict.correct();
    entry["findings"] = json::parse(encode(verdict.findings()));
    for (const Outcome& outcome : verdict.outcomes) entry["trials"].push_back(to_json(outcome));
    return entry;
}

}  // namespace

std::string json_report(const Verdict& verdict, const std::optional<Verdict>& bug,
                        const Backend& backend) {
    json report = to_json(verdict);
    report["lesson"] = verdict.variant.contract.name;
    report["backend"] = backend.name();
    if (backend.gpu) report["device"] = backend.device;
    if (bug) report["bug"] = to_json(*bug);
    return report.dump(2, ' ', false, json::error_handler_t::replace) + '\n';
}

}  // namespace clinic

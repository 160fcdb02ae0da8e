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

json to_json(const Count& count) {
    const MeasureInfo info = info_of(count.target.measure);
    json entry = {{"name", info.key}, {"value", count.value}, {"met", count.met()}};
    entry[info.more_is_better ? "at_least" : "at_most"] = count.target.bound;
    if (count.line > 0) entry["line"] = count.line;
    return entry;
}

json to_json(const NvccAnswer& answer) {
    if (!answer.resources) return {{"reason", answer.obstacle}};
    return {{"registers", answer.resources->registers},
            {"spilled_bytes", answer.resources->spilled_bytes},
            {"occupancy", static_cast<double>(answer.resources->warps) / most_warps}};
}

json to_json(const Exercise& exercise) {
    json entry = {{"name", exercise.assignment().name}, {"set", exercise.assignment().set},
                  {"file", exercise.file().string()},   {"state", name_of(exercise.progress())},
                  {"solved", exercise.solved()},        {"hints", exercise.hints_given()}};
    if (exercise.refusal()) entry["reason"] = exercise.refusal()->message;
    if (exercise.refusal() || exercise.progress() == Progress::missing) return entry;
    entry.update(to_json(exercise.verdict()));
    entry.erase("variant");
    if (const std::optional<Score>& score = exercise.counts()) {
        for (const Count& count : score->counts) entry["counts"].push_back(to_json(count));
        if (score->nvcc) entry["nvcc"] = to_json(*score->nvcc);
    }
    return entry;
}

std::string text_of(const json& report) {
    return report.dump(2, ' ', false, json::error_handler_t::replace) + '\n';
}

}  // namespace

std::string json_report(const Verdict& verdict, const std::optional<Verdict>& bug,
                        const Backend& backend) {
    json report = to_json(verdict);
    report["lesson"] = verdict.variant.contract.name;
    report["backend"] = backend.name();
    if (backend.gpu) report["device"] = backend.device;
    if (bug) report["bug"] = to_json(*bug);
    return text_of(report);
}

std::string json_report(const std::filesystem::path& folder,
                        const std::vector<Exercise>& exercises) {
    json entries = json::array();
    for (const Exercise& exercise : exercises) entries.push_back(to_json(exercise));
    return text_of({{"dir", folder.string()},
                    {"solved", count_solved(exercises)},
                    {"total", exercises.size()},
                    {"exercises", entries}});
}

bool is_practice_report(const std::string& text) {
    return json::parse(text, nullptr, false).contains("exercises");
}

}  // namespace clinic

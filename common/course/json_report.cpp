#include "course/json_report.hpp"

#include <nlohmann/json.hpp>

#include "judge/flaws.hpp"

namespace clinic {
namespace {

using nlohmann::json;

std::string reason_for(const TrialResult& result) {
    if (result.fault == Fault::wrong_result) return find_pattern(result).sentence;
    return result.remark.empty() ? name_of(result.fault) : result.remark;
}

json to_json(const TrialResult& result) {
    const Trial& trial = result.problem.trial;
    json entry;
    entry["name"] = trial.label;
    entry["m"] = trial.shape.m;
    entry["n"] = trial.shape.n;
    entry["k"] = trial.shape.k;
    entry["type"] = std::string(type_name(result.problem.type()));
    if (result.problem.random) entry["seed"] = result.problem.seed;
    entry["passed"] = result.passed();
    if (!result.passed()) entry["reason"] = reason_for(result);
    return entry;
}

json to_json(const SourceResult& overall) {
    json entry;
    entry["variant"] = overall.variant.is_own() ? overall.variant.label() : overall.variant.name;
    entry["correct"] = overall.correct();
    entry["findings"] = json::parse(encode(overall.findings()));
    for (const TrialResult& result : overall.trials) entry["trials"].push_back(to_json(result));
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
    if (exercise.refusal() || exercise.progress() == ExerciseProgress::missing) return entry;
    entry.update(to_json(exercise.result()));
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

std::string json_report(const SourceResult& overall, const std::optional<SourceResult>& bug,
                        const Backend& backend) {
    json report = to_json(overall);
    report["lesson"] = overall.variant.contract.name;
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

#include "checker/rules/garbage_results.hpp"

#include "checker/findings/findings.hpp"
#include "simulator/runtime/printing.hpp"

namespace clinic::checker {
namespace {

/// Whether a launch's work can reach the host with no copy.
bool shows_its_result(const sim::Launch& launch) {
    return sim::has_device_output() || std::ranges::any_of(launch.uses, [](const sim::Use& use) {
               return use.write_code != 0 && use.region->space != sim::Space::device &&
                      use.region->space != sim::Space::shared;
           });
}

}  // namespace

void GarbageResults::report_when_used(const Finding& error, const sim::Launch& launch,
                                      const std::vector<const sim::Region*>& sources) {
    // A copy of the wrong size is a slip, whatever comes of it.
    if (error.kind == "copy" || !launch.finished || shows_its_result(launch) || sources.empty())
        return report(error);
    warn_until_used(error, launch.configuration.kernel, sources);
}

void GarbageResults::warn_until_used(const Finding& error, const std::string& reader,
                                     const std::vector<const sim::Region*>& sources) {
    Finding warning = error;
    warning.severity = Severity::warning;
    warning.details.emplace_back(
        "the host never fetches the result, so this matters only once it does");
    report(warning);
    const auto cause = std::make_shared<Cause>(Cause{error, current_turn(), reader});
    for (const sim::Region* source : sources) causes_.emplace(source, cause);
}

void GarbageResults::follow(const sim::Launch& launch) {
    std::shared_ptr<Cause> cause;
    for (const sim::Use& use : launch.uses) {
        if (use.read_code != 0 && causes_.contains(use.region)) cause = causes_[use.region];
    }
    if (cause && shows_its_result(launch)) confirm(*cause);
    for (const sim::Use& use : launch.uses) {
        if (use.write_code == 0 || use.region->space == sim::Space::shared) continue;
        cause ? void(causes_[use.region] = cause) : void(causes_.erase(use.region));
    }
}

void GarbageResults::follow(const sim::LibraryWork& work) {
    std::shared_ptr<Cause> cause;
    for (const sim::LibraryOperand& operand : work.operands) {
        if (operand.read && causes_.contains(operand.region)) cause = causes_[operand.region];
    }
    for (const sim::LibraryOperand& operand : work.operands) {
        if (!operand.written || operand.region->space != sim::Space::device) continue;
        cause ? void(causes_[operand.region] = cause) : void(causes_.erase(operand.region));
    }
}

void GarbageResults::follow(const sim::Copy& copy) {
    const auto source = causes_.find(copy.from.region);
    if (source == causes_.end()) {
        if (copy.to.region != nullptr && copy.width * copy.height >= copy.to.region->bytes)
            causes_.erase(copy.to.region);
    } else if (copy.to.region != nullptr && copy.to.region->space == sim::Space::device) {
        causes_[copy.to.region] = source->second;
    } else {
        confirm(*source->second);
    }
}

void GarbageResults::confirm(const Cause& cause) {
    overrule_verdict(cause.kernel);
    report_in_turn(cause.error, cause.turn);
}

}  // namespace clinic::checker

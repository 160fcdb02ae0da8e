#include "checker/findings/findings.hpp"

#include <algorithm>
#include <utility>

#include "checker/findings/sink.hpp"
#include "support/format.hpp"

// A debugger stops in this function, and then goes up the stack to that address.
#pragma GCC visibility push(default)
extern "C" {
std::uintptr_t clinic_error_address = 0;
[[gnu::noinline]] void clinic_first_error() {
    asm volatile("" ::: "memory");
}
}
#pragma GCC visibility pop

namespace clinic::checker {

Finding finding_at(const sim::Place& place, Severity severity, std::string kind,
                   std::string message) {
    Finding finding;
    finding.kind = std::move(kind);
    finding.severity = severity;
    finding.message = std::move(message);
    finding.line = place.line;
    finding.source = place.text();
    if (place.file != nullptr) {
        finding.file = place.file->name;
    } else if (!sim::source_files().empty()) {
        finding.file = sim::source_files().front()->name;
    }
    return finding;
}

Finding error_at(const sim::Place& place, std::string kind, std::string message) {
    return finding_at(place, Severity::error, std::move(kind), std::move(message));
}

void explain(Finding& finding, const std::optional<Explanation>& explanation) {
    if (!explanation) return;
    if (!explanation->evidence.empty()) finding.details.push_back(explanation->evidence);
    finding.advice = explanation->advice;
    finding.lesson = explanation->lesson;
}

void report(Finding finding) {
    report_in_turn(std::move(finding), ++sink().turn);
}

void report_in_turn(Finding finding, std::size_t turn) {
    const bool error = finding.severity == Severity::error;
    if (error) expect_error();
    if (error && finding.kind != "wrong-product" && finding.kind != "precision" &&
        finding.kind != "nvcc-refuses")
        ++sink().spoiling_errors;
    const auto same = [&](const KeptFinding& other) {
        return other.finding.kind == finding.kind && other.finding.line == finding.line &&
               other.finding.file == finding.file;
    };
    std::vector<KeptFinding>& kept = sink().findings;
    if (const auto earlier = std::ranges::find_if(kept, same); earlier != kept.end()) {
        if (earlier->finding.severity <= finding.severity) return;
        kept.erase(earlier);
    }
    kept.push_back({std::move(finding), turn});
    if (error) sink().on_new_error();
}

bool first_overrun_of(const sim::Region& region) {
    return sink().overrun_regions.insert(region.id).second;
}

std::size_t current_turn() {
    return sink().turn;
}

void expect_error() {
    sink().gone_wrong = true;
    catch_for_debugger();
}

void catch_for_debugger() {
    if (std::exchange(sink().caught, true)) return;
    const sim::Site site = sim::Site::here();
    if (const sim::Place place = site.place(); place.file != nullptr)
        sink().result.caught_at = sformat("{}:{}", place.file->name, place.line);
    clinic_error_address = site.learners_address();
    clinic_first_error();
}

bool has_gone_wrong() {
    return sink().gone_wrong;
}

std::size_t spoiling_errors() {
    return sink().spoiling_errors;
}

KernelResult& record_verdict(KernelResult verdict) {
    return sink().verdicts.emplace_back(std::move(verdict));
}

void overrule_verdict(const std::string& kernel) {
    KernelResult wrong{kernel, Verdict::wrong, ""};
    for (const KernelResult& earlier : sink().verdicts) {
        if (earlier.name != kernel) continue;
        wrong.blocks = earlier.blocks;
        wrong.blocks_checked = earlier.blocks_checked;
        wrong.in_part = earlier.in_part;
    }
    record_verdict(std::move(wrong));
}

}  // namespace clinic::checker

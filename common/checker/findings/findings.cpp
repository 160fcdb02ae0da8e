#include "checker/findings/findings.hpp"

#include <algorithm>
#include <set>
#include <utility>

#include "checker/findings/summary.hpp"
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

void (*on_new_error)() = nullptr;

namespace {

struct Kept {
    Finding finding;
    std::size_t turn;
};

std::vector<Kept>& kept() {
    static auto* all = new std::vector<Kept>;
    return *all;
}

std::size_t turns = 0;
bool gone_wrong = false;
std::size_t spoilers = 0;

}  // namespace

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
    report_in_turn(std::move(finding), ++turns);
}

void report_in_turn(Finding finding, std::size_t turn) {
    const bool error = finding.severity == Severity::error;
    if (error) expect_error();
    if (error && finding.kind != "wrong-product" && finding.kind != "precision" &&
        finding.kind != "nvcc-refuses")
        ++spoilers;
    const auto same = [&](const Kept& other) {
        return other.finding.kind == finding.kind && other.finding.line == finding.line &&
               other.finding.file == finding.file;
    };
    if (const auto earlier = std::find_if(kept().begin(), kept().end(), same);
        earlier != kept().end()) {
        if (earlier->finding.severity <= finding.severity) return;
        kept().erase(earlier);
    }
    kept().push_back({std::move(finding), turn});
    if (error && on_new_error != nullptr) on_new_error();
}

bool first_overrun_of(const sim::Region& region) {
    static auto* overrun = new std::set<std::size_t>;
    return overrun->insert(region.id).second;
}

std::size_t current_turn() {
    return turns;
}

void expect_error() {
    gone_wrong = true;
    catch_for_debugger();
}

void catch_for_debugger() {
    static bool caught = false;
    if (std::exchange(caught, true)) return;
    const sim::Site site = sim::Site::here();
    if (const sim::Place place = site.place(); place.file != nullptr)
        result().caught_at = sformat("{}:{}", place.file->name, place.line);
    clinic_error_address = site.learners_address();
    clinic_first_error();
}

bool has_gone_wrong() {
    return gone_wrong;
}

std::size_t spoiling_errors() {
    return spoilers;
}

std::vector<Finding> sorted_findings() {
    std::vector<const Kept*> order;
    for (const Kept& one : kept()) order.push_back(&one);
    std::stable_sort(order.begin(), order.end(), [](const Kept* a, const Kept* b) {
        return std::pair(a->finding.severity, a->turn) < std::pair(b->finding.severity, b->turn);
    });
    std::vector<Finding> findings;
    findings.reserve(order.size());
    for (const Kept* one : order) findings.push_back(one->finding);
    return findings;
}

}  // namespace clinic::checker

/// @file
/// `lifetime`: use after free, a double or a wrong free, a destroyed stream or event, and, as a
/// warning, a leak.
#include <set>

#include "checker/findings/describe.hpp"
#include "checker/findings/findings.hpp"
#include "checker/rules/rules.hpp"
#include "simulator/runtime/block.hpp"
#include "simulator/runtime/call.hpp"
#include "support/format.hpp"

namespace clinic::checker {
namespace {

const char* releaser_of(const sim::Region& region) {
    if (region.releaser != nullptr) return region.releaser;
    if (region.space == sim::Space::pinned) return "cudaFreeHost";
    return region.space == sim::Space::host ? "free or delete" : "cudaFree";
}

class LifetimeCheck final : public sim::Observer {
    void on_stray(const sim::Access& access, sim::Stray why) override {
        if (why == sim::Stray::freed && first_use(*access.region))
            report_use(*access.region, actor_name());
    }

    void on_flawed_copy(const sim::Copy& copy) override {
        const sim::Region* region = (copy.source_at_fault ? copy.from : copy.to).region;
        if (copy.flaw == sim::CopyFlaw::freed && first_use(*region))
            report_use(*region, sim::current_call().name);
    }

    void on_launch_begin(const sim::Launch& /*launch*/) override { used_.clear(); }

    bool first_use(const sim::Region& region) { return used_.insert(&region).second; }

    static void report_use(const sim::Region& region, const std::string& user) {
        Finding finding = error_at(sim::Site::here().place(), "lifetime",
                                   sformat("{} is used after it was freed", name_of(region)));
        finding.details = {
            sformat("{} uses it here; it was freed at {}", user, line_and_caller(region.freed_at))};
        finding.advice = "free it after its last use";
        report(finding);
    }

    void on_bad_free(const sim::BadFree& attempt) override {
        const sim::Site site = sim::Site::here();
        const sim::Region* region = attempt.region;
        Finding finding =
            error_at(site.place(), "lifetime",
                     sformat("{} was given a pointer that it cannot free", attempt.call));
        finding.advice = "pass the very pointer that the allocation gave";
        if (region != nullptr && region->freed) {
            finding.message = sformat("{} is freed twice", name_of(*region));
            finding.details = {sformat("it is freed first at {}, and again at {}",
                                       line_and_caller(region->freed_at), line_and_caller(site))};
            if (line_and_caller(site) == line_and_caller(region->freed_at)) {
                finding.details = {sformat("both times it is freed at {}", line_and_caller(site))};
            }
            finding.advice =
                "free each buffer once: of two pointers or objects that share it, only one may own "
                "it";
            // Freeing after cudaDeviceReset fails, but at the end of a program it does no harm.
            if (freed_by_reset_.contains(region)) finding.severity = Severity::warning;
        } else if (region != nullptr && region->base == attempt.address &&
                   region->space != sim::Space::variable) {
            finding.message = sformat("{} cannot free {}", attempt.call, name_of(*region));
            finding.advice = sformat("it was allocated at {}, and takes {}",
                                     line_and_caller(region->allocated_at), releaser_of(*region));
            // The C++ library's delete is built on free, so mixing them up seldom does harm.
            if (region->releaser != nullptr && sim::running == nullptr &&
                !std::string_view(attempt.call).starts_with("cuda")) {
                finding.severity = Severity::warning;
                finding.message =
                    sformat("{} is released with {}, which does not match its allocation",
                            name_of(*region), attempt.call);
            }
        }
        report(finding);
        misfreed_.insert(region);
    }

    void on_dead_handle(const char* noun, const sim::Call& destroyer) override {
        const sim::Call& call = sim::current_call();
        Finding finding = error_at(call.site.place(), "lifetime",
                                   sformat("this {} is used after it was destroyed", noun));
        finding.details = {sformat("{} uses it here; {} destroyed it at {}", call.name,
                                   destroyer.name, line_and_caller(destroyer.site))};
        finding.advice = std::string_view(destroyer.name) == "cudaDeviceReset"
                             ? "a reset destroys every stream and event: reset after their last use"
                             : "destroy it once, after its last use";
        report(finding);
    }

    void on_call(const sim::Call& call) override {
        failed_ |= call.status != cudaSuccess;
        if (std::string_view(call.name) == "cudaDeviceReset")
            freed_by_reset_.insert(released_.begin(), released_.end());
        released_.clear();
    }

    void on_release(const sim::Region& region) override {
        if (region.space != sim::Space::host) released_.push_back(&region);
    }

    /// Its own test may then fail, and end it early.
    void on_left_out() override { failed_ = true; }

    void on_exit() override {
        // A program that stops at a failure has no reason to tidy up first.
        if (failed_) return;
        std::vector<const sim::Region*> leaked;
        for (const sim::Region* region : sim::all_regions()) {
            if (region->from_runtime && !region->freed && !misfreed_.contains(region))
                leaked.push_back(region);
        }
        if (leaked.empty()) return;
        const sim::Region& first = *leaked.front();
        Finding finding = finding_at(first.allocated_at.place(), Severity::warning, "lifetime",
                                     sformat("{} is never freed", name_of(first)));
        if (leaked.size() > 1)
            finding.details = {sformat("in all, {} buffers are never freed", leaked.size())};
        finding.advice = sformat("release it with {}", releaser_of(first));
        report(finding);
    }

    std::set<const sim::Region*> used_;
    std::set<const sim::Region*> misfreed_;
    std::set<const sim::Region*> freed_by_reset_;
    std::vector<const sim::Region*> released_;
    bool failed_ = false;
};

}  // namespace

sim::Observer* lifetime_check() {
    return new LifetimeCheck;
}

}  // namespace clinic::checker

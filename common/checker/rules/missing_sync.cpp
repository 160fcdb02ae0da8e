#include "checker/rules/missing_sync.hpp"

#include <utility>

#include "checker/findings/describe.hpp"
#include "checker/findings/findings.hpp"
#include "checker/rules/rules.hpp"
#include "checker/shadow/shadow_memory.hpp"
#include "protocol/lessons.hpp"
#include "simulator/runtime/call.hpp"
#include "simulator/runtime/printing.hpp"
#include "simulator/runtime/readiness.hpp"
#include "support/format.hpp"

namespace clinic::checker {
namespace {

std::string operation_name(const sim::Operation& operation) {
    return sformat("{} ({})", operation.what, line_name(operation.site.place()));
}

/// Only a warning, since the time between two calls is often enough on a GPU.
void warn_if_unready(const sim::Region* region) {
    const sim::Call* cause = region == nullptr ? nullptr : sim::unready_after(*region);
    if (cause == nullptr) return;
    Finding finding =
        finding_at(sim::current_call().site.place(), Severity::warning, "missing-sync",
                   sformat("{} may not be ready when this stream uses it", name_of(*region)));
    finding.details = {
        sformat("the {} at {} can return before the device has done its part, in another stream",
                cause->name, line_name(cause->site.place()))};
    finding.advice = "put both in one stream, or call cudaDeviceSynchronize() between them";
    report(finding);
}

class MissingSyncCheck final : public sim::Observer {
public:
    explicit MissingSyncCheck(StreamOrder& streams) : streams_(streams) {}

private:
    void on_copy(const sim::Copy& copy) override {
        warn_if_unready(copy.from.region);
        warn_if_unready(copy.to.region);
        for (std::size_t row = 0; row < copy.height; ++row) {
            if (!copy.is_memset) see_row(copy, copy.from, row, false);
            see_row(copy, copy.to, row, true);
        }
    }

    void see_row(const sim::Copy& copy, const sim::CopySide& side, std::size_t row, bool write) {
        const sim::Region* region = side.region;
        const std::uintptr_t address = side.address + row * side.pitch;
        if (region == nullptr || region->space == sim::Space::host ||
            !region->holds(address, copy.width))
            return;
        streams_.check_operation(*region, address, copy.width, write);
        const bool pageable = region->space == sim::Space::variable && !region->on_device;
        if (!copy.host_waits && !pageable) shadow_copy(*region, address, copy.width, write);
    }

    void on_launch_begin(const sim::Launch& launch) override {
        last_launch_ = launch.site;
        last_launch_time_ = sim::order.operation;
        launched_since_clock_ = true;
    }

    void on_launch_end(sim::Launch& launch) override {
        for (const sim::Use& use : launch.uses) warn_if_unready(use.region);
    }

    void on_queued_free(const sim::Region& region) override {
        streams_.check_operation(region, region.base, region.bytes, true);
    }

    void on_unawaited_event() override {
        Finding finding =
            finding_at(sim::current_call().site.place(), Severity::warning, "missing-sync",
                       "the time is taken before waiting for the second event");
        finding.details = {
            "recording an event only queues it, so on a GPU this can fail with cudaErrorNotReady"};
        finding.advice = "call cudaEventSynchronize() on the second event first";
        finding.lesson = lesson_on::timing;
        report(finding);
    }

    void on_clock_read() override {
        const bool stopwatch = std::exchange(clock_was_read_, true);
        if (!std::exchange(launched_since_clock_, false) || !stopwatch) return;
        const sim::Operation* pending = sim::pending_operation_at(last_launch_time_);
        if (pending == nullptr) return;
        Finding finding = finding_at(sim::Site::here().place(), Severity::warning, "missing-sync",
                                     "the clock is read before the kernel has finished");
        finding.details = {sformat("{} has only been queued, so this times the queueing",
                                   operation_name(*pending))};
        finding.advice =
            "time it with events, or call cudaDeviceSynchronize() before reading the clock";
        finding.lesson = lesson_on::timing;
        report(finding);
    }

    void on_exit() override {
        if (!sim::has_device_output()) return;
        Finding finding = finding_at(last_launch_.place(), Severity::warning, "missing-sync",
                                     "what this kernel printed never appears");
        finding.advice = "call cudaDeviceSynchronize() before the program ends";
        report(finding);
    }

    StreamOrder& streams_;
    sim::Site last_launch_;
    sim::Time last_launch_time_ = 0;
    bool clock_was_read_ = false;
    bool launched_since_clock_ = false;
};

}  // namespace

void StreamOrder::check_host_access(const sim::Access& access) {
    if (sim::oldest_pending_operation() == nullptr) return;
    const bool write = access.touch != sim::Touch::read;
    const auto is_pending = [](const AccessRecord& record) {
        return record.time >= sim::oldest_pending_operation()->began &&
               sim::pending_operation_at(record.time) != nullptr;
    };
    const AccessRecord* record =
        find_conflict(*access.region, access.address, access.bytes, write, is_pending);
    const sim::Operation* pending =
        record == nullptr ? nullptr : sim::pending_operation_at(record->time);
    if (pending == nullptr || !mentioned_.insert(pending->began).second) return;

    const std::string name = name_of(*access.region);
    Finding finding = error_at(sim::Site::here().place(), "missing-sync",
                               sformat("the host {} {} before the device has finished with it",
                                       write ? "changes" : "reads", name));
    finding.details = {
        sformat("{} {} element {}, and the host has not waited for it", operation_name(*pending),
                record->touch() == sim::Touch::read ? "reads" : "writes", element_of(access))};
    finding.advice =
        "launches and asynchronous copies only queue work: call cudaDeviceSynchronize() or "
        "cudaStreamSynchronize() first";
    finding.lesson = lesson_on::timing;
    report(finding);
}

void StreamOrder::check_operation(const sim::Region& region, std::uintptr_t address,
                                  std::size_t bytes, bool write) {
    if (sim::order.settled >= sim::order.operation) return;
    const auto is_concurrent = [](const AccessRecord& record) {
        return record.time >= sim::order.settled &&
               sim::concurrent_operation_at(record.time) != nullptr;
    };
    if (const AccessRecord* other = find_conflict(region, address, bytes, write, is_concurrent)) {
        report_unordered(region, *sim::concurrent_operation_at(other->time),
                         sim::current_call().site);
    }
}

void StreamOrder::report_unordered(const sim::Region& region, const sim::Operation& earlier,
                                   const sim::Site& site) {
    if (!mentioned_.insert(earlier.began).second) return;
    const bool two_kernels = sim::current_launch != nullptr && earlier.what.starts_with("kernel");
    Finding finding =
        error_at(site.place(), two_kernels ? "race" : "missing-sync",
                 sformat("two streams use {} with no order between them", name_of(region)));
    finding.details = {
        sformat("{} is in another stream, and may still be running", operation_name(earlier))};
    finding.advice =
        "put both in one stream, or wait with cudaStreamWaitEvent() or cudaStreamSynchronize()";
    report(finding);
}

sim::Observer* missing_sync_check(StreamOrder& streams) {
    return new MissingSyncCheck(streams);
}

}  // namespace clinic::checker

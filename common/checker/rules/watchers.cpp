#include "checker/rules/watchers.hpp"

#include <optional>
#include <utility>

#include "checker/findings/summary.hpp"
#include "checker/rules/missing_sync.hpp"
#include "checker/rules/uninitialized.hpp"
#include "checker/rules/warp_requests.hpp"
#include "checker/shadow/partial_words.hpp"
#include "checker/shadow/shadow_memory.hpp"
#include "checker/shadow/writers.hpp"

namespace clinic::checker {
namespace {

/// Watchers are plain functions, so what they are given is kept here.
struct WatchContext {
    StreamOrder& streams;
    std::vector<sim::Observer*> late_judges;
    bool record_writers = false;
};
WatchContext* watch_context = nullptr;

/// This runs billions of times, so all that it calls is inline until something is amiss.
void watch_device(const sim::Access& access) {
    shadow_access(access);
    if (access.bytes < sizeof sim::unwritten_word || !partial_words.empty() ||
        is_marked_by_halves(access.region->type))
        watch_partial_words(access);
    watch_for_unwritten(access);
    count_access(access);
    if (recording_requests) record_request(access);
    if (access.touch != sim::Touch::read) record_writer(access);
}

void watch_host(const sim::Access& access) {
    if (access.region->space != sim::Space::host) watch_context->streams.check_host_access(access);
    watch_for_unwritten(access);
}

bool is_of_no_interest(const sim::Access& access) {
    return sim::running == nullptr &&
           (access.region->space == sim::Space::host || sim::oldest_pending_operation() == nullptr);
}

}  // namespace

void start_watchers(StreamOrder& streams, std::vector<sim::Observer*> late_judges) {
    watch_context = new WatchContext{streams, std::move(late_judges)};
    sim::watchers = {watch_device, watch_host, is_of_no_interest};
}

sim::Watchers unshadowed_watch(bool record_writers) {
    watch_context->record_writers = record_writers;
    partial_words.clear();
    const auto watch = [](const sim::Access& access) {
        watch_for_unwritten(access);
        if (!watch_context->record_writers || access.touch == sim::Touch::read) return;
        // With no shadow to judge it by, two blocks on one element leave the launch unjudged.
        sim::Launch& launch = *sim::current_launch;
        const std::optional<std::uint32_t> previous = record_writer(access, false);
        if (previous && access.touch == sim::Touch::write &&
            *previous / launch.cluster_threads() != sim::running->number / launch.cluster_threads())
            launch.all_writers_known = false;
    };
    const auto ignores = [](const sim::Access& access) {
        return !watch_context->record_writers || access.touch == sim::Touch::read ||
               access.region->space == sim::Space::shared;
    };
    return {watch, watch_host, ignores};
}

void judge_late_blocks(sim::Launch& launch) {
    for (sim::Observer* rule : watch_context->late_judges) rule->on_launch_end(launch);
}

}  // namespace clinic::checker

#include "checker/rules/watchers.hpp"

#include "checker/findings/summary.hpp"
#include "checker/rules/missing_sync.hpp"
#include "checker/rules/speed.hpp"
#include "checker/rules/uninitialized.hpp"
#include "checker/shadow/stamps.hpp"
#include "checker/shadow/writers.hpp"

namespace clinic::checker {
namespace {

/// This runs billions of times, so all that it calls is inline until something is amiss.
void watch_device(const sim::Access& access) {
    stamp(access);
    watch_for_unwritten(access);
    count_access(access);
    if (recording_requests) record_request(access);
    if (access.touch != sim::Touch::read) record_writer(access);
}

void watch_host(const sim::Access& access) {
    if (access.region->space != sim::Space::host) watch_for_pending_work(access);
    watch_for_unwritten(access);
}

bool is_of_no_interest(const sim::Access& access) {
    return sim::running == nullptr &&
           (access.region->space == sim::Space::host || sim::oldest_pending_operation() == nullptr);
}

}  // namespace

sim::Watchers full_watch() {
    return {watch_device, watch_host, is_of_no_interest};
}

}  // namespace clinic::checker

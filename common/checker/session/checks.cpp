#include "checker/session/checks.hpp"

#include "checker/findings/summary.hpp"
#include "checker/product/product.hpp"
#include "checker/rules/missing_sync.hpp"
#include "checker/rules/rules.hpp"
#include "checker/rules/speed.hpp"
#include "checker/rules/uninitialized.hpp"
#include "checker/shadow/stamps.hpp"
#include "checker/shadow/writers.hpp"
#include "checker/trace/trace.hpp"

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

}  // namespace

void install_checks() {
    // Causes come before their effects: as a launch ends, a check keeps quiet if an earlier one has
    // explained what it sees.
    sim::observers() = {
        summary_keeper(),        writer_keeper(),       stamp_keeper(),      allocation_check(),
        launch_check(),          copy_check(),          wrong_space_check(), lifetime_check(),
        misaligned_check(),      out_of_bounds_check(), barrier_check(),     race_check(),
        missing_sync_check(),    uninitialized_check(), short_copy_check(),  product_check(),
        unchecked_error_check(), removed_api_check(),   speed_check(),       tracer()};
    sim::watchers = {watch_device, watch_host};
}

}  // namespace clinic::checker

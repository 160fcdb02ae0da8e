#include "checker/session/watchdog.hpp"

#include <sys/times.h>
#include <unistd.h>

#include <utility>

#include "checker/findings/describe.hpp"
#include "checker/findings/findings.hpp"
#include "checker/findings/summary.hpp"
#include "checker/shadow/writers.hpp"
#include "simulator/runtime/left_out.hpp"
#include "simulator/runtime/unhooking.hpp"
#include "support/format.hpp"

namespace clinic::checker {
namespace {

/// An endless loop can launch for ever, so only this many launches count as progress.
constexpr std::int64_t launches_that_count = 256;
constexpr double longest_pause_seconds = 10;
constexpr double seconds_for_other_kernels = 6;

bool launch_counts() {
    return sim::current_launch != nullptr && result().launch_count <= launches_that_count;
}

/// The processor time of the program and its replays. Waiting for input does not count.
double busy_seconds() {
    tms used{};
    times(&used);
    return static_cast<double>(used.tms_utime + used.tms_stime + used.tms_cutime +
                               used.tms_cstime) /
           static_cast<double>(sysconf(_SC_CLK_TCK));
}

std::uint64_t progress_so_far() {
    return sim::progress_made + (launch_counts() ? written_bytes() : 0);
}

}  // namespace

bool Watchdog::tick() {
    last_tick_ = sim::real_seconds();
    if (!first_error_ && has_gone_wrong()) first_error_ = busy_seconds();
    if (request_.may_sample && first_error_ &&
        busy_seconds() > *first_error_ + seconds_for_other_kernels)
        sim::end_soon = end_run_;
    const bool further = std::exchange(progress_, progress_so_far()) != progress_so_far();
    if (further) last_progress_ = last_tick_;
    idle_ticks_in_block_ = further || !sim::is_inside_block() ? 0 : idle_ticks_in_block_ + 1;
    return request_.block_seconds > 0 &&
           idle_ticks_in_block_ > request_.block_seconds * ticks_per_second;
}

Finding Watchdog::describe_timeout() const {
    // Between two threads there is no line of the learner's on the stack.
    sim::Place place = sim::Site::here().place();
    if (place.file == nullptr && sim::current_launch != nullptr)
        place = sim::current_launch->site.place();
    const double now = sim::real_seconds();
    const double pause = now - (progress_so_far() != progress_ ? last_tick_ : last_progress_);
    const bool checking = launch_counts() && !sim::is_inside_block();
    if (checking || pause < std::min(longest_pause_seconds, (now - start_) / 2)) {
        Finding finding = finding_at(place, Severity::warning, "timeout",
                                     "time ran out while the program was still making progress");
        finding.details = {"that is no fault of the program's, but the rest of it was not checked"};
        finding.advice = "use smaller matrices, or a longer --timeout";
        return finding;
    }
    Finding finding = error_at(place, "timeout", "the program did not end in time");
    finding.details = {
        sformat("{} was running this line, which may be inside the loop at fault", actor_name())};
    finding.advice = "look for a loop that never ends";
    return finding;
}

void Watchdog::on_call(const sim::Call& /*call*/) {
    sim::restore_hooks();
    sim::end_if_asked();
}

void Watchdog::on_stray(const sim::Access& /*access*/, sim::Stray /*why*/) {
    sim::end_if_asked();
}

void Watchdog::on_launch_begin(const sim::Launch& launch) {
    sim::restore_hooks();
    if (request_.progress) bar_.emplace(sformat("simulating {}", launch.configuration.kernel));
}

void Watchdog::on_block_end(const sim::Launch& launch, std::uint64_t block) {
    idle_ticks_in_block_ = 0;
    if (launch_counts()) ++sim::progress_made;
    if (bar_) bar_->update(static_cast<double>(block + 1) / static_cast<double>(launch.clusters()));
}

void Watchdog::on_launch_end(sim::Launch& /*launch*/) {
    bar_.reset();
}

void Watchdog::on_trap(const std::string& what) {
    Finding finding = error_at(sim::Site::here().place(), "crash", what);
    finding.details = {sformat("that was {}, and it ends the launch", actor_name())};
    report(finding);
}

}  // namespace clinic::checker

/// @file
/// Follows the run, to show its progress, and to tell work that is long from a loop that never
/// ends.
#pragma once

#include <optional>

#include "protocol/simulation.hpp"
#include "simulator/runtime/clocks.hpp"
#include "simulator/runtime/observer.hpp"
#include "support/progress.hpp"

namespace clinic::checker {

/// Knows when the program last got further.
class Watchdog final : public sim::Observer {
public:
    /// How often tick() is called in a second of processor time.
    static constexpr int ticks_per_second = 20;

    /// The request must outlive it. `end_run` ends a program that has an error, and has gone on for
    /// long since.
    Watchdog(const SimulationRequest& request, void (*end_run)())
        : request_(request), end_run_(end_run) {}

    /// Returns true if the running block has been stuck for as long as the request allows.
    bool tick();
    /// The `timeout` finding: an error, or a warning if the program was still getting further.
    [[nodiscard]] Finding describe_timeout() const;
    /// Takes the progress bar away.
    void erase_bar() { bar_.reset(); }

private:
    void on_call(const sim::Call& call) override;
    void on_stray(const sim::Access& access, sim::Stray why) override;
    void on_launch_begin(const sim::Launch& launch) override;
    void on_block_end(const sim::Launch& launch, std::uint64_t block) override;
    void on_launch_end(sim::Launch& launch) override;
    void on_trap(const std::string& what) override;

    const SimulationRequest& request_;
    void (*end_run_)();
    std::optional<ProgressBar> bar_;
    double start_ = sim::real_seconds();
    double last_tick_ = start_;
    double last_progress_ = start_;
    std::optional<double> first_error_;
    std::uint64_t progress_ = 0;
    int idle_ticks_in_block_ = 0;
};

}  // namespace clinic::checker

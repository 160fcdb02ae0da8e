#include "checker/findings/summary.hpp"

#include <map>

#include "checker/findings/sink.hpp"
#include "simulator/runtime/block.hpp"
#include "simulator/runtime/tensor_core.hpp"

namespace clinic::checker {

AccessCounts access_counts;

namespace {

constexpr std::size_t most_summaries = 256;

class SummaryKeeper final : public sim::Observer {
    void on_launch_begin(const sim::Launch& launch) override {
        std::vector<LaunchSummary>& launches = result().launches;
        const auto [first, is_new] = first_with_.try_emplace(launch.signature(), launches.size());
        sink().launch = {sink().spoiling_errors, is_new};
        LaunchSummary& unlisted = sink().unlisted;
        unlisted = first->second < launches.size() ? launches[first->second] : LaunchSummary{};
        LaunchSummary& summary =
            launches.size() < most_summaries ? launches.emplace_back(unlisted) : unlisted;
        sink().summary = &summary;
        summary.kernel = launch.configuration.kernel;
        summary.blocks = static_cast<std::int64_t>(launch.blocks());
        summary.threads = summary.blocks * launch.block_threads();
        summary.dynamic_shared_bytes = static_cast<std::int64_t>(launch.configuration.shared_bytes);
        ++result().launch_count;
        access_counts = {};
    }

    void on_stray(const sim::Access& access, sim::Stray why) override {
        if (sim::running == nullptr || why != sim::Stray::outside ||
            access.region->space == sim::Space::shared)
            return;
        if (access.touch == sim::Touch::read)
            launch_summary().read_outside = true;
        else
            ++launch_summary().stores_outside;
    }

    void on_tensor_product(const sim::Mma& mma, std::uintptr_t /*code*/) override {
        (mma.by_ptx ? access_counts.mma_terms : access_counts.wmma_terms) += mma.m * mma.n * mma.k;
    }

    void on_fragment_move(const sim::FragmentMove& move) override {
        sink().launch.moves.try_emplace(move.code, move);
    }

    void on_launch_end(sim::Launch& launch) override {
        if (launch.recalled) return;
        const auto& [global, shared] = access_counts.by_touch;
        const auto of = [](const auto& counts, sim::Touch touch) {
            return counts[static_cast<std::size_t>(touch)];
        };
        LaunchSummary& summary = launch_summary();
        summary.global_loads = of(global, sim::Touch::read);
        summary.global_load_bytes = access_counts.global_read_bytes;
        summary.shared_loads = of(shared, sim::Touch::read);
        summary.global_stores = of(global, sim::Touch::write);
        summary.bulk_global_loads = access_counts.bulk_reads[0];
        summary.bulk_shared_loads = access_counts.bulk_reads[1];
        summary.async_copies = of(shared, sim::Touch::land) + summary.bulk_global_loads;
        summary.mma_terms = access_counts.mma_terms;
        summary.wmma_terms = access_counts.wmma_terms;
        summary.barriers = static_cast<std::int64_t>(launch.barriers);
        summary.clock_seconds = launch.clock_seconds;
    }

    std::map<std::string, std::size_t> first_with_;  // By signature: its place in the list.
};

}  // namespace

SimulationResult& result() {
    return sink().result;
}

LaunchSummary& launch_summary() {
    return *sink().summary;
}

bool launch_broke_a_rule() {
    return sink().spoiling_errors != sink().launch.earlier_spoiling_errors;
}

bool launch_is_new() {
    return sink().launch.is_new &&
           (sim::current_launch == nullptr || !sim::current_launch->recalled);
}

sim::Observer* summary_keeper() {
    return new SummaryKeeper;
}

}  // namespace clinic::checker

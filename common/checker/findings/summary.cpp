#include "checker/findings/summary.hpp"

#include <map>

#include "checker/findings/findings.hpp"
#include "simulator/runtime/block.hpp"
#include "simulator/runtime/tensor_core.hpp"

namespace clinic::checker {

AccessCounts access_counts;

namespace {

constexpr std::size_t most_summaries = 256;

class SummaryKeeper final : public sim::Observer {
public:
    LaunchSummary* current = &overflow_;
    std::size_t errors_before = 0;
    bool is_new = true;

    void on_launch_begin(const sim::Launch& launch) override {
        std::vector<LaunchSummary>& launches = result().launches;
        const auto [earlier, inserted] =
            first_with_.try_emplace(launch.signature(), launches.size());
        is_new = inserted;
        overflow_ = earlier->second < launches.size() ? launches[earlier->second] : LaunchSummary{};
        current = launches.size() < most_summaries ? &launches.emplace_back(overflow_) : &overflow_;
        current->kernel = launch.configuration.kernel;
        current->blocks = static_cast<std::int64_t>(launch.blocks());
        current->threads = current->blocks * launch.block_threads();
        current->dynamic_shared_bytes =
            static_cast<std::int64_t>(launch.configuration.shared_bytes);
        ++result().launch_count;
        errors_before = spoiling_errors();
        access_counts = {};
    }

    void on_stray(const sim::Access& access, sim::Stray why) override {
        if (sim::running == nullptr || why != sim::Stray::outside ||
            access.region->space == sim::Space::shared)
            return;
        if (access.touch == sim::Touch::read)
            current->read_outside = true;
        else
            ++current->stores_outside;
    }

    void on_tensor_product(const sim::Mma& mma, std::uintptr_t /*code*/) override {
        (mma.by_ptx ? access_counts.mma_terms : access_counts.wmma_terms) += mma.m * mma.n * mma.k;
    }

    void on_launch_end(sim::Launch& launch) override {
        if (launch.recalled) return;
        const auto& [global, shared] = access_counts.by_touch;
        const auto of = [](const auto& counts, sim::Touch touch) {
            return counts[static_cast<std::size_t>(touch)];
        };
        current->global_loads = of(global, sim::Touch::read);
        current->global_load_bytes = access_counts.global_read_bytes;
        current->shared_loads = of(shared, sim::Touch::read);
        current->global_stores = of(global, sim::Touch::write);
        current->bulk_global_loads = access_counts.bulk_reads[0];
        current->bulk_shared_loads = access_counts.bulk_reads[1];
        current->async_copies = of(shared, sim::Touch::land) + current->bulk_global_loads;
        current->mma_terms = access_counts.mma_terms;
        current->wmma_terms = access_counts.wmma_terms;
        current->barriers = static_cast<std::int64_t>(launch.barriers);
        current->clock_seconds = launch.clock_seconds;
    }

private:
    LaunchSummary overflow_;
    std::map<std::string, std::size_t> first_with_;
};

SummaryKeeper& keeper() {
    static auto* one = new SummaryKeeper;
    return *one;
}

}  // namespace

SimulationRequest& request() {
    static auto* one = new SimulationRequest;
    return *one;
}

SimulationResult& result() {
    static auto* one = new SimulationResult;
    return *one;
}

LaunchSummary& launch_summary() {
    return *keeper().current;
}

bool launch_broke_a_rule() {
    return spoiling_errors() != keeper().errors_before;
}

bool launch_is_new() {
    return keeper().is_new && (sim::current_launch == nullptr || !sim::current_launch->recalled);
}

sim::Observer* summary_keeper() {
    return &keeper();
}

}  // namespace clinic::checker

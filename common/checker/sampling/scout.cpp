#include "checker/sampling/scout.hpp"

#include <algorithm>
#include <map>
#include <set>

#include "checker/arithmetic/plan.hpp"
#include "checker/arithmetic/stencil.hpp"
#include "checker/findings/findings.hpp"
#include "checker/shadow/writers.hpp"
#include "simulator/runtime/access.hpp"
#include "simulator/runtime/kernel_loops.hpp"
#include "simulator/runtime/printing.hpp"

namespace clinic::checker {
namespace {

constexpr std::uint64_t most_scouted_accesses = 1'000'000'000;
constexpr std::uint64_t most_scouted_in_vain = 100'000'000;
// Enough for a thread to each cell of 1500×1500, which may print.
constexpr std::uint64_t most_for_all_threads = 25'000'000;
constexpr std::uint64_t cost_of_a_thread = 4;
constexpr std::size_t largest_stencil = 1 << 16;
constexpr std::uint64_t most_blocks_noted = 1 << 20;
constexpr std::size_t stores_between_undoing = 1 << 16;

/// Why a block is suspect.
enum class Anomaly { stray, unwritten, overlap, prints, count };

/// While it lives, blocks that run are scouted.
class Scout final : public sim::Observer {
public:
    Scout(sim::Launch& launch, std::vector<FirstAccesses>& first_accesses, bool observed)
        : launch_(launch),
          first_accesses_(first_accesses),
          accesses_(launch.accesses),
          watchers_(sim::watchers),
          observers_(sim::observers()) {
        const std::vector<Numbers> inputs = inputs_of(launch);
        for (std::size_t i = 0; i < std::min(inputs.size(), inputs_.size()); ++i)
            inputs_[i] = inputs[i].region;
        active_ = this;
        sim::watchers = {[](const sim::Access& access) { active_->see(access); }};
        if (!observed) sim::observers() = {this};
        sim::cut_loops(sim::LoopCut::terms);
        sim::flush_region_cache();
    }
    ~Scout() override {
        launch_.accesses = accesses_;
        sim::watchers = watchers_;
        sim::observers() = observers_;
        sim::cut_loops(sim::LoopCut::none);
        sim::flush_region_cache();
    }
    Scout(const Scout&) = delete;
    Scout& operator=(const Scout&) = delete;

    /// Whether the checked blocks store to the same places when they are scouted, and much sooner.
    bool is_faithful() {
        recording_ = false;
        for (const std::uint64_t block : launch_.sample) run(block);
        recording_ = true;
        std::int64_t bytes = 0;
        for (const auto& [address, size] : matched_) bytes += static_cast<std::int64_t>(size);
        const bool quick =
            launch_.trimmed || 2 * spent() < launch_.sample.size() * launch_.block_accesses;
        return quick && bytes == written_bytes() && (launch_.trimmed || !stored_elsewhere_);
    }

    /// The accesses so far.
    [[nodiscard]] std::uint64_t spent() const { return launch_.accesses - accesses_; }

    /// Runs all of a block's threads. False if it faulted.
    bool run(std::uint64_t block) {
        begin(block);
        const bool ran = sim::run_alone(launch_, block, 0, launch_.cluster_threads());
        end();
        if (store_counts_.insert(store_count_).second) suspect(Anomaly::count, block);
        stencil_ = ran && stores_.size() == store_count_ ? Stencil(stores_) : Stencil();
        return ran;
    }

    /// Runs only a block's witnesses. If they store as those of the last whole block did, the
    /// others are taken to do so too. Returns whether they did.
    bool run_witnesses(std::uint64_t block) {
        if (stencil_.stores().empty()) return false;
        const std::vector<std::uint32_t> witnesses =
            witnesses_of(block, launch_.cluster_threads(), launch_.configuration.block.x);
        begin(block);
        witnessing_ = true;
        const bool ran = std::ranges::all_of(
            witnesses, [&](std::uint32_t rank) { return sim::run_alone(launch_, block, rank, 1); });
        witnessing_ = false;
        end();
        const std::optional<std::uintptr_t> shift = stencil_.shift_to(stores_, witnesses);
        if (!ran || !shift) return false;
        record(stencil_.stores(), *shift);
        return launch_.by_witnesses = true;
    }

    /// The first few of each kind.
    std::map<Anomaly, std::set<std::uint64_t>> suspects;
    bool too_many_print = false;

private:
    void begin(std::uint64_t block) {
        block_ = block;
        first_ = {};
        stores_.clear();
        store_count_ = 0;
    }

    void end() {
        journal_.undo();
        if (sim::drop_block_output()) suspect(Anomaly::prints, block_);
        if (block_ < first_accesses_.size()) first_accesses_[block_] = first_;
    }

    void record(std::span<const Store> stores, std::uintptr_t shift) {
        const std::optional<std::uint64_t> other = record_writers(stores, shift, block_);
        if (other && suspects[Anomaly::overlap].empty())
            suspects[Anomaly::overlap] = {*other, block_};
    }

    void see(const sim::Access& access) {
        if (access.region->space == sim::Space::shared) return;
        if (access.touch == sim::Touch::read) {
            for (std::size_t i = 0; i < inputs_.size(); ++i) {
                if (access.region != inputs_[i]) continue;
                if (first_.loads[i] == 0) first_.loads[i] = access.address;
                if (sim::reads_unwritten(access.address, access.bytes))
                    suspect(Anomaly::unwritten, block_);
            }
            return;
        }
        if (journal_.size() == stores_between_undoing) journal_.undo();
        journal_.keep(access);
        if (store_count_++ == 0) first_.store = access.address;
        const Store store{access, sim::running->seat};
        if (stores_.size() < largest_stencil) stores_.push_back(store);
        if (recording_) {
            if (!witnessing_) record({&store, 1}, 0);
        } else if (was_written(access)) {
            matched_.emplace(access.address, access.bytes);
        } else {
            stored_elsewhere_ = true;
        }
    }

    void on_stray(const sim::Access& /*access*/, sim::Stray /*why*/) override {
        suspect(Anomaly::stray, block_);
    }
    void on_subscript(const sim::Subscript& /*subscript*/) override {
        suspect(Anomaly::stray, block_);
    }
    void on_trap(const std::string& /*what*/) override { suspect(Anomaly::stray, block_); }

    void suspect(Anomaly anomaly, std::uint64_t block) {
        constexpr std::size_t most_of_a_kind = 2;
        if (!recording_) return;
        std::set<std::uint64_t>& blocks = suspects[anomaly];
        too_many_print |= anomaly == Anomaly::prints && blocks.size() == most_of_a_kind;
        if (blocks.size() < most_of_a_kind) blocks.insert(block);
    }

    static inline Scout* active_ = nullptr;
    sim::Launch& launch_;
    std::vector<FirstAccesses>& first_accesses_;
    std::uint64_t accesses_;
    sim::Watchers watchers_;
    std::vector<sim::Observer*> observers_;
    std::array<const sim::Region*, 2> inputs_{};
    Journal journal_;
    bool recording_ = true;
    std::map<std::uintptr_t, std::size_t> matched_;
    bool stored_elsewhere_ = false;
    std::set<std::uint64_t> store_counts_;
    std::uint64_t block_ = 0;
    std::uint64_t store_count_ = 0;
    std::vector<Store> stores_;
    Stencil stencil_;
    bool witnessing_ = false;
    FirstAccesses first_;
};

}  // namespace

ScoutResult scout(sim::Launch& launch, std::vector<FirstAccesses>& first_accesses) {
    const std::uint64_t threads = launch.clusters() * launch.cluster_threads();
    if (threads >= UINT32_MAX) return {};
    const cudaError_t fault = launch.fault;
    first_accesses.resize(launch.clusters() <= most_blocks_noted ? launch.clusters() : 0);
    Scout scout(launch, first_accesses, false);
    const bool faithful = scout.is_faithful();
    ScoutResult scouted{faithful, {}};
    const std::uint64_t accesses = scout.spent() / launch.sample.size() * launch.clusters();
    const bool by_witnesses = accesses + cost_of_a_thread * threads > most_for_all_threads;
    const std::uint64_t budget = has_gone_wrong() ? most_scouted_in_vain : most_scouted_accesses;
    std::uint64_t block = 0;
    for (; faithful && block < launch.clusters() && scout.spent() < budget; ++block) {
        const bool known = !launch.trimmed && std::ranges::binary_search(launch.sample, block);
        if (!known && !(by_witnesses && scout.run_witnesses(block)))
            scouted.complete &= scout.run(block);
        ++sim::progress_made;
    }
    launch.fault = fault;
    scouted.complete &= block == launch.clusters() && !scout.too_many_print;
    for (const auto& [anomaly, blocks] : scout.suspects)
        scouted.suspects.insert(scouted.suspects.end(), blocks.begin(), blocks.end());
    return scouted;
}

bool scout_observed(sim::Launch& launch, std::uint64_t block,
                    std::vector<FirstAccesses>& first_accesses) {
    return Scout(launch, first_accesses, true).run(block);
}

}  // namespace clinic::checker

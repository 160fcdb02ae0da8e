#include "checker/sampling/scout.hpp"

#include <algorithm>
#include <map>
#include <set>
#include <utility>

#include "checker/shadow/trails.hpp"
#include "checker/shadow/writers.hpp"
#include "simulator/runtime/access.hpp"
#include "simulator/runtime/kernel_loops.hpp"
#include "simulator/runtime/printing.hpp"

namespace clinic::checker {
namespace {

constexpr double most_scouted_accesses = 3e9;
constexpr std::uint64_t most_trails = 1 << 20;
constexpr std::size_t stores_between_undoing = 1 << 16;

/// Why a block is suspect.
enum class Oddity { stray, unwritten, overlap, prints, count };

/// While it lives, blocks that run are scouted.
class Scout final : public sim::Observer {
public:
    Scout(sim::Launch& launch, bool aloud)
        : launch_(launch),
          accesses_(launch.accesses),
          watchers_(sim::watchers),
          observers_(sim::observers()) {
        const std::vector<Numbers> inputs = inputs_of(launch);
        for (std::size_t i = 0; i < std::min(inputs.size(), inputs_.size()); ++i)
            inputs_[i] = inputs[i].region;
        active_ = this;
        sim::watchers = {[](const sim::Access& access) { active_->see(access); }};
        if (!aloud) sim::observers() = {this};
        sim::cut_loops(sim::Cut::terms);
        sim::forget_routes();
    }
    ~Scout() override {
        launch_.accesses = accesses_;
        sim::watchers = watchers_;
        sim::observers() = observers_;
        sim::cut_loops(sim::Cut::none);
        sim::forget_routes();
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
        const double cost = static_cast<double>(launch_.accesses - accesses_) /
                            static_cast<double>(launch_.sample.size());
        const bool quick =
            cost * static_cast<double>(launch_.blocks()) < most_scouted_accesses &&
            (launch_.trimmed || 2 * cost < static_cast<double>(launch_.block_accesses));
        return quick && bytes == written_bytes() && (launch_.trimmed || !stored_elsewhere_);
    }

    /// False if the block faulted.
    bool run(std::uint64_t block) {
        block_ = block;
        trail_ = {};
        stores_ = 0;
        const bool ran = sim::run_alone(launch_, block, 0, launch_.block_threads());
        journal_.undo();
        if (sim::drop_block_output()) suspect(Oddity::prints, block);
        if (store_counts_.insert(stores_).second) suspect(Oddity::count, block);
        if (block < trails.size()) trails[block] = trail_;
        return ran;
    }

    /// The first few of each kind.
    std::map<Oddity, std::set<std::uint64_t>> suspects;
    bool too_many_print = false;

private:
    void see(const sim::Access& access) {
        if (access.region->space == sim::Space::shared) return;
        if (access.touch == sim::Touch::read) {
            for (std::size_t i = 0; i < inputs_.size(); ++i) {
                if (access.region != inputs_[i]) continue;
                if (trail_.loads[i] == 0) trail_.loads[i] = access.address;
                if (sim::reads_unwritten(access.address, access.bytes))
                    suspect(Oddity::unwritten, block_);
            }
            return;
        }
        if (journal_.size() == stores_between_undoing) journal_.undo();
        journal_.keep(access);
        if (stores_++ == 0) trail_.store = access.address;
        if (!recording_) {
            was_written(access) ? void(matched_.emplace(access.address, access.bytes))
                                : void(stored_elsewhere_ = true);
        } else if (const auto previous = record_writer(access, false);
                   previous && access.touch == sim::Touch::write) {
            const std::uint64_t other = *previous / launch_.block_threads();
            if (other != block_ && suspects[Oddity::overlap].empty())
                suspects[Oddity::overlap] = {other, block_};
        }
    }

    void on_stray(const sim::Access& /*access*/, sim::Stray /*why*/) override {
        suspect(Oddity::stray, block_);
    }
    void on_subscript(const sim::Subscript& /*subscript*/) override {
        suspect(Oddity::stray, block_);
    }
    void on_trap(const std::string& /*what*/) override { suspect(Oddity::stray, block_); }

    void suspect(Oddity oddity, std::uint64_t block) {
        constexpr std::size_t most_of_a_kind = 2;
        if (!recording_) return;
        std::set<std::uint64_t>& blocks = suspects[oddity];
        too_many_print |= oddity == Oddity::prints && blocks.size() == most_of_a_kind;
        if (blocks.size() < most_of_a_kind) blocks.insert(block);
    }

    static inline Scout* active_ = nullptr;
    sim::Launch& launch_;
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
    std::uint64_t stores_ = 0;
    Trail trail_;
};

}  // namespace

Survey scout(sim::Launch& launch) {
    if (launch.blocks() * launch.block_threads() >= UINT32_MAX) return {};
    const cudaError_t fault = launch.fault;
    trails.resize(launch.blocks() <= most_trails ? launch.blocks() : 0);
    Scout scout(launch, false);
    const bool faithful = scout.is_faithful();
    Survey survey{faithful, {}};
    for (std::uint64_t block = 0; faithful && block < launch.blocks(); ++block) {
        if (launch.trimmed || !std::ranges::binary_search(launch.sample, block))
            survey.complete &= scout.run(block);
        ++sim::progress_made;
    }
    launch.fault = fault;
    survey.complete &= !scout.too_many_print;
    for (const auto& [oddity, blocks] : scout.suspects)
        survey.suspects.insert(survey.suspects.end(), blocks.begin(), blocks.end());
    return survey;
}

bool scout_aloud(sim::Launch& launch, std::uint64_t block) {
    return Scout(launch, true).run(block);
}

}  // namespace clinic::checker

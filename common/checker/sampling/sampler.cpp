#include "checker/sampling/sampler.hpp"

#include <algorithm>
#include <cmath>
#include <set>
#include <utility>

#include "checker/arithmetic/plan.hpp"
#include "checker/findings/findings.hpp"
#include "checker/findings/summary.hpp"
#include "checker/rules/uninitialized.hpp"
#include "checker/rules/watchers.hpp"
#include "checker/sampling/completions.hpp"
#include "checker/sampling/fill.hpp"
#include "checker/sampling/scout.hpp"
#include "checker/shadow/writers.hpp"
#include "simulator/runtime/access.hpp"
#include "simulator/runtime/kernel_loops.hpp"
#include "simulator/runtime/left_out.hpp"
#include "support/format.hpp"

namespace clinic::checker {
namespace {

// All these count accesses, so that a program gets the same findings on any machine.
constexpr double most_for_a_whole_launch = 4e7;
constexpr double most_for_whole_launches = 1.5e8;
constexpr double most_for_whole_repeats = 3e7;
constexpr double most_for_a_later_launch = 8e6;
constexpr double most_for_a_later_repeat = 5e4;
constexpr double most_for_a_sample = 6e6;
constexpr double most_unchecked = 8e9;  // About a product of 1500×1500 matrices.
constexpr double most_unchecked_in_vain = 3e8;
constexpr std::size_t fewest_sampled_blocks = 3;

/// A product makes at least this many accesses for each word that it writes, unless k is tiny.
constexpr std::uint64_t accesses_per_word_of_a_product = 16;

double estimate(const sim::Launch& launch, std::uint64_t blocks_run) {
    return static_cast<double>(launch.accesses) / static_cast<double>(blocks_run) *
           static_cast<double>(launch.clusters());
}

class Sampler final : public sim::Observer {
public:
    Sampler(bool may_sample, CurrentProduct& current)
        : may_sample_(may_sample), current_(current) {}

    void run(sim::Launch& launch) {
        current_.first_accesses.clear();
        rest_has_run_ = false;
        if (completions_.recall(launch)) return;
        const bool repeat = !patterns_.insert(launch.pattern()).second;
        const bool sparing = spent_ >= (repeat ? most_for_whole_repeats : most_for_whole_launches);
        double allowance = repeat ? most_for_a_later_repeat : most_for_a_later_launch;
        if (!sparing) allowance = most_for_a_whole_launch;
        sim::cut_loops(may_sample_ ? sim::LoopCut::cells_if_long : sim::LoopCut::none);
        std::uint64_t next = 0;
        bool large = false;
        for (bool going = true; going && !large && next < launch.clusters(); ++next) {
            going = sim::run_observed_block(launch, next);
            finished_ = going;
            // A repeat is worth learning to fill in, even if its one block has run.
            const bool more_to_come = next + 1 < launch.clusters() || (repeat && sparing);
            large = going && may_sample_ &&
                    (launch.trimmed || (more_to_come && estimate(launch, next + 1) > allowance));
        }
        for (std::uint64_t block = 0; large && block < next; ++block)
            launch.sample.push_back(block);
        launch.block_accesses = launch.accesses / next;
        spent_ += large ? 0 : static_cast<double>(launch.accesses);
        if (large) sample(launch);
        launch.finished = finished_;
        sim::cut_loops(sim::LoopCut::none);
    }

private:
    void check(sim::Launch& launch, std::uint64_t block) {
        const auto place = std::ranges::lower_bound(launch.sample, block);
        if (!finished_ || (place != launch.sample.end() && *place == block)) return;
        launch.sample.insert(place, block);
        sim::cut_loops(launch.trimmed ? sim::LoopCut::cells : sim::LoopCut::none);
        finished_ = sim::run_observed_block(launch, block);
    }

    void sample(sim::Launch& launch) {
        completions_.prepare(launch);
        const bool like_a_product =
            overwritten() != nullptr &&
            launch.accesses > accesses_per_word_of_a_product * written_bytes() / 4;
        const auto accesses = static_cast<std::uint64_t>(estimate(launch, launch.sample.size()));
        launch.all_writers_known = (like_a_product || launch.trimmed) && check_and_scout(launch);
        // Where scouting would save little, or fails, running is the way to find the writers.
        if (finished_ && !launch.all_writers_known && !launch.trimmed &&
            afford(static_cast<double>(accesses))) {
            launch.all_writers_known = true;
            finished_ = run_rest(launch, !inputs_of(launch).empty());
        }
        launch.accesses = accesses;
    }

    /// Returns whether the scouting is complete.
    bool check_and_scout(sim::Launch& launch) {
        for (const std::uint64_t block : plan_blocks(launch.cluster_grid())) {
            if (launch.sample.size() < fewest_sampled_blocks ||
                static_cast<double>(launch.accesses) < most_for_a_sample)
                check(launch, block);
        }
        const ScoutResult scouted =
            finished_ ? scout(launch, current_.first_accesses) : ScoutResult{};
        for (const std::uint64_t block : scouted.suspects) {
            check(launch, block);
            if (launch.trimmed && finished_)
                finished_ = scout_observed(launch, block, current_.first_accesses);
        }
        return scouted.complete;
    }

    /// Whether there is time to run this many more accesses. Once the program is known to be wrong,
    /// or its numbers are lost, they are worth less of it.
    bool afford(double accesses, bool wrong = false) {
        const bool in_vain = wrong || has_gone_wrong() || !sim::left_out().empty();
        if (unchecked_ + accesses > (in_vain ? most_unchecked_in_vain : most_unchecked))
            return false;
        unchecked_ += accesses;
        return true;
    }

    /// Runs the blocks outside the sample, with only the checks that need no shadow memory.
    bool run_rest(sim::Launch& launch, bool record_writers) {
        rest_has_run_ = true;
        if (launch.trimmed) overwritten()->undo();
        sim::cut_loops(sim::LoopCut::none);
        const sim::Watchers full = std::exchange(sim::watchers, unshadowed_watch(record_writers));
        sim::flush_region_cache();
        bool going = true;
        for (std::uint64_t block = 0; going && block < launch.clusters(); ++block) {
            if (launch.trimmed || !std::ranges::binary_search(launch.sample, block))
                going = sim::run_observed_block(launch, block);
        }
        sim::watchers = full;
        return going;
    }

    void on_launch_end(sim::Launch& launch) override {
        if (launch.sample.empty() || rest_has_run_ || !launch.finished) return;
        const std::uint64_t accesses = launch.accesses;
        const ProductResult& product = current_.result;
        std::optional<FillPlan> filling;
        if (product.recipe && overwritten() != nullptr) {
            filling = fill_for(launch, *product.recipe);
            overwritten()->undo();
            fill_in(*filling);
        } else if ((!launch.trimmed || overwritten() != nullptr) &&
                   afford(work_of(launch), product.verdict == Verdict::wrong)) {
            const bool spoiled = launch_broke_a_rule();
            launch.finished = run_rest(launch, false);
            if (!spoiled) judge_late_blocks(launch);
        } else {
            sim::leave_out(
                launch.site.place(),
                sformat("only {} of the {} of this launch ran{}: the rest would take too long",
                        launch.blocks_checked(),
                        counted(static_cast<std::int64_t>(launch.blocks()), "block"),
                        launch.trimmed ? ", and only in part" : ""));
            for (const Numbers& output : outputs_of(launch)) zero_unwritten(*output.region);
        }
        launch.accesses = accesses;
        if (launch_broke_a_rule()) overrule_verdict(launch.configuration.kernel);
        launch.filled_in = !rest_has_run_;
        if (launch.filled_in) completions_.remember(launch, std::move(filling));
    }

    /// A trimmed launch's accesses are not known, but its sizes may be.
    [[nodiscard]] double work_of(const sim::Launch& launch) const {
        const std::int64_t k = current_.result.shape.k;
        double cells = 0;
        for (const Numbers& output : outputs_of(launch))
            cells += static_cast<double>(output.size());
        if (!launch.trimmed) return static_cast<double>(launch.accesses);
        return 2 * cells * (k > 0 ? static_cast<double>(k) : std::sqrt(cells));
    }

    bool may_sample_;
    CurrentProduct& current_;
    double spent_ = 0;
    double unchecked_ = 0;
    bool finished_ = false;
    bool rest_has_run_ = false;
    std::set<std::string> patterns_;
    Completions completions_;
};

}  // namespace

sim::Observer* start_sampler(bool may_sample, CurrentProduct& current) {
    static auto* sampler = new Sampler(may_sample, current);
    sim::set_block_scheduler([](sim::Launch& launch) { sampler->run(launch); });
    return sampler;
}

}  // namespace clinic::checker

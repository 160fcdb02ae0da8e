#include "checker/trace/recorder.hpp"

#include <map>
#include <set>
#include <utility>

#include "checker/findings/summary.hpp"
#include "simulator/ptx/warpgroups.hpp"
#include "simulator/runtime/block.hpp"
#include "simulator/runtime/bulk_copies.hpp"
#include "simulator/runtime/tensor_core.hpp"

namespace clinic::checker {
namespace {

constexpr std::int64_t most_launches = 8;
constexpr std::size_t most_blocks = 1 << 14;
constexpr std::size_t most_transfers = 1 << 14;
constexpr std::size_t most_elements = 1 << 16;

Holders holders_of(const sim::Mma& mma, sim::Role role, int rows, int cols, ElementType type) {
    const sim::FragmentLayout layout(role, mma.m, mma.n, mma.k, element_size(type));
    Holders holders(rows, std::vector<int>(cols));
    for (int lane = 0; lane < static_cast<int>(sim::card::warp_lanes); ++lane) {
        for (int i = 0; i < layout.count(); ++i) {
            const auto [row, col] = layout.at(lane, i);
            holders[row][col] = lane;
        }
    }
    return holders;
}

int block_number() {
    return static_cast<int>(sim::running->number / sim::current_launch->block_threads());
}

unsigned warp_bit() {
    return 1U << sim::running->rank / sim::card::warp_lanes;
}

class LaunchRecorder final : public sim::Observer {
public:
    explicit LaunchRecorder(const ProductSpec& spec)
        : shape_(spec.shape), type_(spec.a.type), size_(element_size(type_)) {}

    void see(const sim::Access& access) {
        if (recording_ == nullptr) return;
        const bool load = access.touch == sim::Touch::read;
        const bool shared = access.region->space == sim::Space::shared;
        if (!shared) see_global(access, load);
        if (followed_ == nullptr) return;

        const std::uint64_t barriers = sim::current_launch->barriers;
        if (std::exchange(barriers_, barriers) != barriers) settle_stores();
        if (shared && !load) {
            for (std::size_t at = 0; at + size_ <= access.bytes; at += size_)
                stored_.insert(access.address + at);
        }
        // After a long loop there is still room for the stores of the results.
        std::vector<Transfer>& thread = followed_->thread;
        if (sim::running->seat != 0) return;
        if (thread.size() >= (load || shared ? 1 : 2) * most_transfers) {
            followed_->whole = false;
            return;
        }
        if (shared && !load) unsettled_.emplace_back(thread.size(), access);
        thread.push_back(
            {load, shared, static_cast<int>(barriers - barriers_before_), values_of(access)});
    }

private:
    void on_launch_begin(const sim::Launch& /*launch*/) override {
        std::optional<Recording>& recording = launch_summary().recording;
        recording.reset();
        const bool wanted = launch_is_new() && result().launch_count <= most_launches;
        recording_ = wanted ? &recording.emplace() : nullptr;
        followed_ = wanted ? &recording_->first : nullptr;
        barriers_ = barriers_before_ = 0;
        copiers_ = multipliers_ = 0;
    }

    void on_block_end(const sim::Launch& launch, std::uint64_t block) override {
        if (recording_ == nullptr) return;
        if (block < most_blocks) recording_->blocks.push_back(reach_);
        reach_ = {};
        recording_->copier_multiplies = (copiers_ & multipliers_) != 0;
        if (followed_ != nullptr) {
            settle_stores();
            for (const auto& [element, times] : std::exchange(loaded_, {}))
                followed_->loaded.push_back({element, times});
        }
        followed_ = block + 2 == launch.clusters() ? &recording_->last : nullptr;
        barriers_before_ = launch.barriers;
    }

    void on_tensor_product(const sim::Mma& mma, std::uintptr_t code) override {
        if (recording_ == nullptr || block_number() != 0) return;
        multipliers_ |= warp_bit();
        // Each warp of a warpgroup tells of its own quarter of a wgmma.
        const int warps = code == wgmma_code_ ? 4 : 1;
        TensorCall& call = recording_->tensor;
        if (sim::running->rank / sim::card::warp_lanes % warps != 0 || ++call.count > 1) return;
        call.m = mma.m * warps;
        call.n = mma.n;
        call.k = mma.k;
        if (!mma.by_ptx || warps > 1) return;
        call.a = holders_of(mma, sim::Role::a, mma.m, mma.k, mma.a);
        call.b = holders_of(mma, sim::Role::b, mma.k, mma.n, mma.b);
        call.sums = holders_of(mma, sim::Role::sums, mma.m, mma.n, mma.d);
    }

    void on_wgmma(const sim::Wgmma& wgmma) override { wgmma_code_ = wgmma.code; }

    void on_bulk_copy(const sim::BulkCopy& copy) override {
        if (recording_ == nullptr || !copy.map || copy.stores || copy.is_echo) return;
        if (block_number() == 0) copiers_ |= warp_bit();
        const sim::TensorMap& map = *copy.map;
        if (recording_->boxes.size() == most_transfers || sim::region_near(map.base) == nullptr)
            return;
        const auto along = [&](int dimension) {
            return Interval{copy.corner[dimension], copy.corner[dimension] + map.box[dimension]};
        };
        recording_->boxes.push_back({value_at(map.base).holds, along(1), along(0), block_number(),
                                     static_cast<std::int64_t>(copy.shared)});
    }

    /// What memory holds where an access goes; for a store to C, the cells.
    [[nodiscard]] std::vector<Moved> values_of(const sim::Access& access) const {
        const sim::Region& region = *access.region;
        const bool is_result =
            access.touch != sim::Touch::read && region.space != sim::Space::shared;
        std::vector<Moved> values;
        for (std::size_t at = 0; at + size_ <= access.bytes; at += size_) {
            const auto index = static_cast<int>((access.address + at - region.base) / size_);
            const auto n = static_cast<int>(shape_.n);
            if (!is_result) {
                values.push_back(value_at(access.address + at));
            } else if (region.bytes == shape_.m * shape_.n * size_) {
                values.push_back({Holds::c, index / n, index % n});
            }
        }
        return values;
    }

    [[nodiscard]] Moved value_at(std::uintptr_t address) const {
        return read_label(load_element(type_, sim::at(address)), shape_, type_);
    }

    void see_global(const sim::Access& access, bool load) {
        for (const Moved& value : values_of(access)) {
            if (value.holds == Holds::c) {
                reach_.stored_rows.add(value.row);
                reach_.stored_cols.add(value.col);
            }
            if (!load || !value.is_input()) continue;
            (value.holds == Holds::a ? reach_.rows : reach_.cols).add(value.line());
            reach_.terms.add(value.term());
            if (followed_ == nullptr) continue;
            if (loaded_.size() < most_elements) {
                ++loaded_[value];
            } else {
                followed_->whole = false;
            }
        }
    }

    /// A store is seen before it happens, so what it stored is looked up at the next barrier.
    void settle_stores() {
        for (const auto& [index, access] : std::exchange(unsettled_, {}))
            followed_->thread[index].values = values_of(access);
        for (const std::uintptr_t address : std::exchange(stored_, {}))
            followed_->zeros += value_at(address).holds == Holds::zero ? 1 : 0;
    }

    Shape shape_;
    ElementType type_;
    std::size_t size_;  // Of an element.
    Recording* recording_ = nullptr;
    BlockReach reach_;
    FollowedBlock* followed_ = nullptr;
    std::uint64_t barriers_ = 0;         // The launch's, at the last access.
    std::uint64_t barriers_before_ = 0;  // Those of earlier blocks.
    unsigned copiers_ = 0;               // The first block's warps that ask for boxes,
    unsigned multipliers_ = 0;           // and those that multiply.
    std::uintptr_t wgmma_code_ = 0;      // The latest.
    std::map<Moved, int> loaded_;
    std::set<std::uintptr_t> stored_;  // In shared memory, since the last barrier.
    std::vector<std::pair<std::size_t, sim::Access>> unsettled_;  // The first thread's, likewise.
};

}  // namespace

void start_recorder(const ProductSpec& spec) {
    static auto* recorder = new LaunchRecorder(spec);
    static const auto checks = sim::watchers.device;
    sim::observers().push_back(recorder);
    sim::watchers.device = [](const sim::Access& access) {
        checks(access);
        recorder->see(access);
    };
}

}  // namespace clinic::checker

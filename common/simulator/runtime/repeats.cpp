#include "simulator/runtime/repeats.hpp"

#include <algorithm>
#include <string_view>

#include "simulator/runtime/printing.hpp"

namespace clinic::sim {
namespace {

/// Whether running a launch again would take much longer than checking that there is no need.
bool is_long(const Launch& launch) {
    constexpr std::uint64_t fewest_accesses = 50'000;
    constexpr std::uint64_t bytes_hashed_for_an_access = 8;
    std::size_t bytes = 0;
    for (const Use& use : launch.uses) bytes += use.region->bytes;
    return launch.accesses >= std::max(fewest_accesses, bytes / bytes_hashed_for_an_access);
}

/// The last long launch.
struct MemoizedLaunch {
    std::string signature;
    std::vector<Use> uses;
    std::uint64_t accesses = 0;
    std::optional<std::size_t> start;
    std::vector<std::string> results;  // By use: the region's bytes afterwards, if it was written.
};

MemoizedLaunch& last_long_launch = *new MemoizedLaunch;

std::string_view contents(const Region& region) {
    return {at<char>(region.base), region.bytes};
}

std::size_t hash_of(const std::vector<Use>& uses) {
    std::size_t hash = 0;
    for (const Use& use : uses) {
        if (use.region->space != Space::shared)
            hash = hash * 31 + std::hash<std::string_view>()(contents(*use.region));
    }
    return hash;
}

bool is_updated(const Use& use) {
    return use.region->space != Space::shared && use.read_code != 0 && use.write_code != 0;
}

}  // namespace

Repeats::Repeats(Launch& launch) : launch_(launch) {
    const MemoizedLaunch& last = last_long_launch;
    const auto is_gone = [](const Use& use) { return use.region->freed; };
    if (last.signature != launch.signature() || std::ranges::any_of(last.uses, is_gone)) return;
    start_ = hash_of(last.uses);
}

bool Repeats::recall() {
    const MemoizedLaunch& last = last_long_launch;
    if (!start_ || start_ != last.start) return false;
    for (std::size_t i = 0; i < last.uses.size(); ++i) {
        Region& region = *last.uses[i].region;
        region.version += last.results[i].copy(at<char>(region.base), region.bytes) != 0 ? 1 : 0;
    }
    launch_.uses = last.uses;
    launch_.accesses = last.accesses;
    launch_.finished = launch_.recalled = true;
    return true;
}

void Repeats::remember() const {
    if (launch_.recalled || launch_.filled_in || !is_long(launch_) ||
        launch_.fault != cudaSuccess || has_device_output())
        return;
    MemoizedLaunch& last = last_long_launch;
    const bool hash_covers_all =
        std::ranges::equal(last.uses, launch_.uses, {}, &Use::region, &Use::region);
    last = {launch_.signature(),
            launch_.uses,
            launch_.accesses,
            hash_covers_all ? start_ : std::nullopt,
            {}};
    for (const Use& use : last.uses) {
        const bool keep = last.start && use.write_code != 0 && use.region->space != Space::shared;
        last.results.emplace_back(keep ? contents(*use.region) : "");
    }
    // A launch that reads none of its outputs would change nothing, if it ran again now.
    if (!last.start && std::ranges::none_of(last.uses, is_updated)) last.start = hash_of(last.uses);
}

}  // namespace clinic::sim

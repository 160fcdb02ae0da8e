/// @file
/// `launch`, `misaligned`, `wrong-space`, `out-of-bounds` and `barrier`: what TMA and wgmma are
/// given.
#include <algorithm>
#include <deque>
#include <map>
#include <set>

#include "checker/findings/describe.hpp"
#include "checker/findings/findings.hpp"
#include "checker/findings/source_code.hpp"
#include "checker/rules/rules.hpp"
#include "protocol/lessons.hpp"
#include "simulator/ptx/warpgroups.hpp"
#include "simulator/runtime/block.hpp"
#include "simulator/runtime/bulk_copies.hpp"
#include "support/format.hpp"

namespace clinic::checker {
namespace {

using sim::BulkCopy;

constexpr std::uint32_t warps_in_a_group = 4;

/// "{64, 0}": the first numbers of a list, as the program would write them.
template <typename List>
std::string braced(const List& numbers, int first, int end) {
    std::string text;
    for (int i = first; i < end; ++i) text += sformat("{}{}", i > first ? ", " : "", numbers[i]);
    return "{" + text + "}";
}

std::string box_name(const BulkCopy& copy) {
    return copy.map ? sformat("the box at {}", braced(copy.corner, 0, copy.rank)) : "the copy";
}

Finding bulk_error(const BulkCopy& copy, std::string kind, std::string message,
                   std::string advice) {
    Finding finding = error_at(place_of(copy.code), std::move(kind), std::move(message));
    finding.advice = std::move(advice);
    finding.lesson = lesson_on::tensor_maps;
    return finding;
}

Finding describe_flaw(const BulkCopy& copy, sim::BulkFlaw flaw) {
    switch (flaw) {
        case sim::BulkFlaw::no_map:
            return bulk_error(copy, "uninitialized", "this copy is given no tensor map",
                              "pass the address of a CUtensorMap that cuTensorMapEncodeTiled has "
                              "filled in");
        case sim::BulkFlaw::rank:
            return bulk_error(
                copy, "launch",
                sformat("this copy gives {}, but its map has {}", counted(copy.rank, "coordinate"),
                        counted(copy.map->rank, "dimension")),
                sformat("the instruction must be .{}d", int{copy.map->rank}));
        case sim::BulkFlaw::first_column:
            return bulk_error(
                copy, "misaligned",
                sformat("{} does not start at a multiple of 16 bytes", box_name(copy)),
                sformat("the first coordinate is the column, and must be a multiple of {}",
                        sim::chunk_bytes / copy.map->element_bytes()));
        case sim::BulkFlaw::negative_store:
            return bulk_error(copy, "out-of-bounds",
                              sformat("{} starts before its tensor", box_name(copy)),
                              "a load may have negative coordinates, but a store may not");
        case sim::BulkFlaw::size:
            break;
    }
    return bulk_error(copy, "misaligned",
                      sformat("this copy is of {} bytes, which is no multiple of 16", copy.bytes),
                      "a bulk copy counts bytes, and moves only whole chunks of 16");
}

/// TMA keeps to its map, so it is the map that is wrong.
Finding describe_large_map(const BulkCopy& copy, const sim::Region& buffer) {
    const sim::TensorMap& map = *copy.map;
    std::size_t span = map.base - buffer.base + map.element_bytes();
    for (int i = 0; i < map.rank; ++i) span += (map.sizes[i] - 1) * map.strides[i];
    Finding finding =
        error_at(place_of(map.code), "out-of-bounds",
                 sformat("this tensor map reaches past the end of {}", name_of(buffer)));
    finding.advice =
        span <= buffer.bytes
            ? "TMA stores whole chunks of 16 bytes: allocate the last row's padding too"
            : "globalDim starts with the length of a row, in elements; globalStrides starts with "
              "the distance from row to row, in bytes";
    finding.lesson = lesson_on::tensor_maps;
    finding.details = {
        sformat("its sizes {} and strides {} take {} bytes; {}", braced(map.sizes, 0, map.rank),
                braced(map.strides, 1, map.rank), span, size_of(buffer, 0)),
        sformat("{} {} {}", line_name(place_of(copy.code)), copy.stores ? "stores" : "loads",
                box_name(copy))};
    return finding;
}

Finding describe_stray_copy(const BulkCopy& copy, const sim::Access& access) {
    if (access.region == nullptr) {
        return bulk_error(copy, "out-of-bounds",
                          sformat("{} lies in memory that no allocation holds", box_name(copy)),
                          "give TMA a pointer that cudaMalloc has filled in");
    }
    const sim::Region& region = *access.region;
    const bool shared = region.space == sim::Space::shared;
    if (copy.map && !shared) return describe_large_map(copy, region);
    const std::size_t bytes = copy.map ? copy.map->rows() * copy.map->pitch() : copy.bytes;
    Finding finding = bulk_error(
        copy, "out-of-bounds", sformat("{} does not fit in {}", box_name(copy), name_of(region)),
        copy.map ? "a box has the size of the map's boxDim, even at the tensor's edge" : "");
    finding.details = {
        sformat("it takes {} bytes from byte {} on, and {} has {}", bytes,
                static_cast<std::int64_t>((shared ? copy.shared : copy.far_side) - region.base),
                name_of(region), region.bytes)};
    return finding;
}

std::string describe_descriptor(const char* factor, const sim::MatrixDescriptor& where) {
    return sformat(
        "{}'s descriptor has start {}, leading offset {} and stride {}, in bytes, and {}", factor,
        where.start(), where.leading(), where.stride(),
        where.swizzle() == sim::chunk_bytes ? "no swizzle"
                                            : sformat("a swizzle of {}", where.swizzle()));
}

Finding describe_stray_wgmma(const sim::Wgmma& wgmma, const sim::Region& array) {
    Finding finding = error_at(place_of(wgmma.code), "out-of-bounds",
                               sformat("this wgmma reads past the end of {}", name_of(array)));
    if (wgmma.a) finding.details = {describe_descriptor("A", *wgmma.a)};
    finding.details.push_back(describe_descriptor("B", wgmma.b));
    const auto strides_away = [&](const sim::MatrixDescriptor& where) {
        return 2 * std::size_t{std::max(where.leading(), where.stride())} > array.bytes;
    };
    finding.advice = strides_away(wgmma.b) || (wgmma.a && strides_away(*wgmma.a))
                         ? "a descriptor holds each of its three numbers divided by 16"
                         : "a descriptor starts at the first element that this wgmma takes: all "
                           "its rows must follow within the array";
    finding.lesson = lesson_on::wgmma;
    return finding;
}

/// Without `__grid_constant__`, a kernel that takes a parameter's address gets that of a local
/// copy. Here every parameter is on its thread's stack, so only the source tells the two apart.
bool is_local_copy(std::uintptr_t map) {
    static const bool never_said =
        std::ranges::none_of(sim::source_files(), [](const sim::EmbeddedSource* file) {
            return code_of(*file).find("__grid_constant__") != std::string::npos;
        });
    return never_said && map - sim::thread_stacks.base < sim::thread_stacks.bytes;
}

/// A wgmma, as the first thread of a warpgroup that came to it asked for it.
struct StartedWgmma {
    sim::Wgmma wgmma;
    std::uint32_t thread = 0;
    std::uint32_t warps = 0;  // How many have started it.
};

/// The wgmmas that not all four warps of a warpgroup have started.
struct Warpgroup {
    std::deque<StartedWgmma> open;
    std::array<std::size_t, warps_in_a_group> started{};  // By warp: how many of those.
};

Finding describe_disagreement(const StartedWgmma& first, const sim::Wgmma& other) {
    Finding finding = error_at(place_of(other.code), "barrier",
                               "the threads of a warpgroup give this wgmma different descriptors");
    const bool in_b = first.wgmma.b != other.b;
    const auto told = [&](std::uint32_t thread, const sim::Wgmma& wgmma) {
        return sformat(
            "in {}, {}", thread_name(thread),
            in_b ? describe_descriptor("B", wgmma.b) : describe_descriptor("A", *wgmma.a));
    };
    if (first.wgmma.code == other.code) {
        finding.details = {told(first.thread, first.wgmma), told(sim::running->number, other)};
        finding.advice =
            "all 128 threads describe the same tiles; each warp finds its own 16 rows of A";
    } else {
        finding.message = "the warps of a warpgroup start different wgmmas";
        finding.details = {sformat("{} is here, but {} was at {}", actor_name(),
                                   thread_name(first.thread),
                                   line_name(place_of(first.wgmma.code)))};
        finding.advice = "all 128 threads must take the same way to a wgmma";
    }
    finding.lesson = lesson_on::wgmma;
    return finding;
}

class BulkOperandCheck final : public sim::Observer {
    void on_launch_begin(const sim::Launch& /*launch*/) override {
        strayed_.clear();
        disagreed_ = false;
    }

    void on_flawed_bulk_copy(const BulkCopy& copy, sim::BulkFlaw flaw) override {
        report(describe_flaw(copy, flaw));
    }

    void on_bulk_copy(const BulkCopy& copy) override {
        copy_ = copy;
        if (!copy.map || !is_local_copy(copy.far_side)) return;
        report(bulk_error(copy, "wrong-space",
                          "this copy's tensor map is in a thread's local memory",
                          "declare the kernel's parameter as const __grid_constant__ CUtensorMap"));
    }

    void on_stray(const sim::Access& access, sim::Stray why) override {
        if (why != sim::Stray::outside && why != sim::Stray::wild) return;
        if (access.code != copy_.code && access.code != wgmma_.code) return;
        if (!strayed_.insert(access.region).second) return;
        if (access.code == copy_.code) return report(describe_stray_copy(copy_, access));
        if (access.region != nullptr) report(describe_stray_wgmma(wgmma_, *access.region));
    }

    void on_wgmma(const sim::Wgmma& wgmma) override {
        wgmma_ = wgmma;
        if (disagreed_ || sim::runs_alone()) return;
        const std::uint32_t within =
            sim::running->rank % (warps_in_a_group * sim::card::warp_lanes);
        Warpgroup& group = groups_[sim::running->number - within];
        std::size_t& started = group.started[within / sim::card::warp_lanes];
        if (sim::lane() == 0) {
            if (started == group.open.size()) group.open.push_back({wgmma, sim::running->number});
            ++group.open[started++].warps;
        }
        // Another lane is heard of only if it differs from lane 0.
        const StartedWgmma& first = started > 0 ? group.open[started - 1] : last_closed_;
        disagreed_ = first.wgmma != wgmma;
        if (disagreed_) return report(describe_disagreement(first, wgmma));
        if (group.open.front().warps < warps_in_a_group) return;
        last_closed_ = group.open.front();
        group.open.pop_front();
        for (std::size_t& count : group.started) --count;
    }

    void on_block_end(const sim::Launch& launch, std::uint64_t /*block*/) override {
        for (const auto& [thread, group] : groups_) {
            if (group.open.empty() || launch.fault != cudaSuccess || has_gone_wrong()) continue;
            const StartedWgmma& lonely = group.open.front();
            Finding finding = error_at(
                place_of(lonely.wgmma.code), "barrier",
                sformat("only {} of a warpgroup's 4 warps came to this wgmma", lonely.warps));
            finding.details = {sformat("{} did; {}", thread_name(lonely.thread),
                                       geometry_of(launch.configuration))};
            finding.advice =
                "a warpgroup is 128 threads that start at a multiple of 128, and all must take "
                "part";
            finding.lesson = lesson_on::wgmma;
            report(finding);
        }
        groups_.clear();
    }

    BulkCopy copy_;     // The latest.
    sim::Wgmma wgmma_;  // Likewise.
    std::set<const sim::Region*> strayed_;
    std::map<std::uint32_t, Warpgroup> groups_;  // By the number of its first thread.
    StartedWgmma last_closed_;
    bool disagreed_ = false;
};

}  // namespace

sim::Observer* bulk_operand_check() {
    return new BulkOperandCheck;
}

}  // namespace clinic::checker

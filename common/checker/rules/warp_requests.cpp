#include "checker/rules/warp_requests.hpp"

#include <algorithm>
#include <array>
#include <map>
#include <tuple>
#include <utility>

#include "checker/arithmetic/warp_costs.hpp"
#include "checker/findings/describe.hpp"
#include "checker/findings/findings.hpp"
#include "checker/findings/fragment_moves.hpp"
#include "checker/findings/summary.hpp"
#include "checker/rules/rules.hpp"
#include "protocol/lessons.hpp"
#include "simulator/runtime/async_copies.hpp"
#include "simulator/runtime/block.hpp"
#include "support/format.hpp"

namespace clinic::checker {

bool recording_requests = false;

namespace {

constexpr std::size_t lanes = sim::card::warp_lanes;
constexpr std::size_t most_recorded = 1 << 19;

/// One load or store in the source.
struct MemoryInstruction {
    std::uintptr_t code;
    bool write;
    const sim::Region* region;
    std::size_t bytes;
    bool by_rows;  // It is an ldmatrix or an stmatrix.

    /// Of an ldmatrix, a pass always serves one matrix.
    [[nodiscard]] bool may_pair() const { return !write && !by_rows; }
    // NOLINTNEXTLINE(modernize-use-nullptr): it takes the 0 of a comparison for a pointer.
    auto operator<=>(const MemoryInstruction&) const = default;
};

/// One warp's uses of an instruction between two rendezvous of all its lanes. Lanes run one after
/// another here, so a lane's nth use is matched with the others' nth.
struct Uses {
    std::vector<WarpRequest> requests;
    std::array<std::size_t, lanes> made{};
    std::size_t bytes = 0;
    std::size_t overlapped_bytes = 0;
};

/// Puts a load into the launch's Recording, if it wastes more than any other from its array.
void keep_if_costliest(Recording& recording, const MemoryInstruction& instruction,
                       const WarpRequest& request, const RequestCost& counts) {
    const sim::Region& region = *instruction.region;
    const std::string array = name_of(region);
    auto kept = std::ranges::find(recording.costliest, array, &WarpLoad::array);
    if (kept == recording.costliest.end()) kept = recording.costliest.emplace(kept);
    if (std::pair(counts.cost - counts.least, counts.cost) <=
        std::pair(kept->cost - kept->least, kept->cost))
        return;
    const std::uintptr_t origin = region.base - region.base % bank_row_bytes;
    std::vector<std::int64_t> offsets;
    for (const std::uintptr_t address : request)
        offsets.push_back(address == 0 ? -1 : static_cast<std::int64_t>(address - origin));
    *kept = {array,
             region.space == sim::Space::shared,
             static_cast<int>(instruction.bytes),
             offsets,
             static_cast<int>(lanes_in_a_pass(request, instruction.bytes, instruction.may_pair())),
             counts.cost,
             counts.least};
}

void note_if_slow(const MemoryInstruction& instruction, const LineCounts& counts) {
    const double each = static_cast<double>(counts.cost) / static_cast<double>(counts.requests);
    const double best = static_cast<double>(counts.least) / static_cast<double>(counts.requests);
    const bool slow = counts.shared ? each >= 1.5 * best : each >= 2 * best && each > 4;
    // The layout of mma.sync scatters its sums, but they are stored only once.
    const bool by_mma = access_counts.mma_terms > 0;
    if (!slow || (by_mma && counts.write && !counts.shared)) return;
    const std::string subject = sformat("a warp's {} {}", counts.write ? "store to" : "load from",
                                        name_of(*instruction.region));
    Finding finding =
        finding_at(place_of(instruction.code), Severity::note, "uncoalesced",
                   sformat("{} touches {:.3g} sectors per request, where {:.3g} would do", subject,
                           each, best));
    finding.advice = "for speed, let threads that are neighbours in x use neighbouring addresses";
    finding.lesson = lesson_on::coalescing;
    if (counts.shared) {
        finding.kind = "bank-conflict";
        finding.message = sformat("{} takes {:.3g} passes over the banks, where {:.3g} would do",
                                  subject, each, best);
        finding.advice =
            "for speed, let threadIdx.x pick the last index, or pad each row of the array";
        finding.lesson = lesson_on::warp_tiles;
    }
    if (const sim::FragmentMove* move = fragment_moved_at(instruction.code)) {
        // Sums are moved once, and not in the loop over k.
        if (move->role == sim::Role::sums) return;
        finding.details = {extent_of(*move)};
        finding.advice =
            counts.shared
                ? sformat("for speed, make each {} of the array 16 bytes longer", line_of(*move))
                : "for speed, copy a tile to shared memory with wide loads, and take fragments "
                  "from there";
        finding.lesson = counts.shared ? lesson_on::swizzle : lesson_on::mma_tiles;
    }
    if (instruction.by_rows) {
        finding.details = {
            "a pass serves the 8 rows of one matrix, if no two of them share a bank"};
        finding.advice =
            "for speed, pad each row of the array by 16 bytes, or swizzle its chunks of 16 bytes";
        finding.lesson = lesson_on::swizzle;
    } else if ((by_mma || access_counts.wmma_terms > 0) && counts.shared && counts.write &&
               instruction.bytes == 16) {
        finding.advice =
            "for speed, let every 8 neighbouring threads fill 128 bytes with no gap; a swizzle "
            "keeps that, and padding may not";
        finding.lesson = lesson_on::swizzle;
    }
    report(finding);
}

class WarpRequestCheck final : public sim::Observer {
public:
    void record(const sim::Access& access) {
        if (sim::running->block_rank != 0 || is_left_out(access)) return;
        const std::uint32_t warp = sim::running->rank / lanes;
        const sim::Time together =
            std::max(sim::order.barrier, std::ranges::min(sim::running->synced));
        const bool new_stage = std::exchange(together_, together) != together;
        if (new_stage) count_requests();
        // Stop only between warps, so that no request lacks some of its lanes.
        if (std::exchange(warp_, warp) != warp || new_stage) {
            only_results_ = recorded_ >= most_recorded;
            recording_requests = recorded_ < 2 * most_recorded;
            if (!recording_requests || is_left_out(access)) return;
        }
        const MemoryInstruction instruction{access.code, access.touch != sim::Touch::read,
                                            access.region, access.bytes,
                                            access.manner == sim::Manner::matrix_row};
        Uses& uses = uses_[{instruction, warp}];
        const std::size_t nth = uses.made[sim::lane()]++;
        if (nth >= most_recorded / lanes) return;
        if (nth == uses.requests.size()) uses.requests.emplace_back();
        uses.requests[nth][sim::lane()] = access.address;
        uses.bytes += access.bytes;
        if (sim::has_copies_in_flight()) uses.overlapped_bytes += access.bytes;
        ++recorded_;
    }

    void on_launch_begin(const sim::Launch& /*launch*/) override {
        recording_requests = launch_is_new();
        recorded_ = 0;
        only_results_ = false;
    }

    void on_block_end(const sim::Launch& /*launch*/, std::uint64_t /*block*/) override {
        count_requests();
        recording_requests = false;
    }

    void on_launch_end(sim::Launch& /*launch*/) override {
        std::map<std::tuple<int, bool, bool>, LineCounts> lines;
        for (const auto& [instruction, counts] : counts_) {
            if (!launch_broke_a_rule()) note_if_slow(instruction, counts);
            const int line = place_of(instruction.code).line;
            LineCounts& total = lines
                                    .try_emplace({line, counts.shared, counts.write},
                                                 LineCounts{line, counts.shared, counts.write})
                                    .first->second;
            total.requests += counts.requests;
            total.cost += counts.cost;
            total.least += counts.least;
            total.bytes += counts.bytes;
            total.overlapped_bytes += counts.overlapped_bytes;
        }
        for (const auto& [key, total] : lines) launch_summary().lines.push_back(total);
        counts_.clear();
    }

private:
    [[nodiscard]] bool is_left_out(const sim::Access& access) const {
        const bool is_result =
            access.touch != sim::Touch::read && access.region->space != sim::Space::shared;
        return access.touch == sim::Touch::land || access.manner == sim::Manner::bulk ||
               (only_results_ && !is_result);
    }

    void count_requests() {
        std::optional<Recording>& recording = launch_summary().recording;
        for (const auto& [key, uses] : uses_) {
            const MemoryInstruction& instruction = key.first;
            LineCounts& counts = counts_[instruction];
            counts.shared = instruction.region->space == sim::Space::shared;
            counts.write = instruction.write;
            counts.requests += std::ssize(uses.requests);
            counts.bytes += static_cast<std::int64_t>(uses.bytes);
            counts.overlapped_bytes += static_cast<std::int64_t>(uses.overlapped_bytes);
            for (const WarpRequest& request : uses.requests) {
                const RequestCost one =
                    counts.shared ? passes_of(request, instruction.bytes, instruction.may_pair())
                                  : sectors_of(request, instruction.bytes);
                counts.cost += one.cost;
                counts.least += one.least;
                if (recording && !counts.write)
                    keep_if_costliest(*recording, instruction, request, one);
            }
        }
        uses_.clear();
    }

    sim::Time together_ = 0;  // When all the lanes last met.
    std::uint32_t warp_ = 0;
    std::map<std::pair<MemoryInstruction, std::uint32_t>, Uses> uses_;  // By instruction and warp.
    std::map<MemoryInstruction, LineCounts> counts_;
    std::size_t recorded_ = 0;
    bool only_results_ = false;  // A long loop has been seen enough, but its stores are to come.
};

WarpRequestCheck* warp_request_rule = nullptr;  // For the watchers, which carry no context.

}  // namespace

void record_request(const sim::Access& access) {
    warp_request_rule->record(access);
}

sim::Observer* warp_request_check() {
    return warp_request_rule = new WarpRequestCheck;
}

}  // namespace clinic::checker

/// @file
/// `wrong-space` and `misaligned`: a fragment is loaded from a place that cannot hold one, or is
/// stored there.
#include <set>

#include "checker/findings/describe.hpp"
#include "checker/findings/findings.hpp"
#include "checker/findings/fragment_moves.hpp"
#include "checker/rules/rules.hpp"
#include "protocol/lessons.hpp"
#include "simulator/runtime/block.hpp"
#include "support/format.hpp"

namespace clinic::checker {
namespace {

Finding in_local_memory(const sim::FragmentMove& move) {
    Finding finding = error_at(sim::Site::here().place(), "wrong-space",
                               move.stores ? "a fragment cannot be stored to a local array"
                                           : "a fragment cannot be loaded from a local array");
    finding.details = {
        "each thread has its own copy of a local array, and a fragment is the whole warp's",
        "that ends the launch with cudaErrorLaunchFailure"};
    finding.advice = "declare the array __shared__, with a part of its own for each warp";
    finding.lesson = lesson_on::wmma_fragments;
    return finding;
}

/// What the card makes of lines that start at a multiple of `offset` bytes.
Finding off_boundary(const sim::FragmentMove& move, std::size_t offset,
                     const std::string& message) {
    const bool harmless = offset % move.boundary == 0;
    Finding finding =
        finding_at(sim::Site::here().place(), harmless ? Severity::warning : Severity::error,
                   "misaligned", message);
    const char* outcome = "that ends the launch with cudaErrorMisalignedAddress";
    if (harmless) {
        outcome = "an H100 lets this one pass, but CUDA does not promise that any card does";
    } else if (!move.faults) {
        outcome = "an H100 reports no error, and uses the wrong elements";
    }
    finding.details = {outcome};
    finding.lesson = lesson_on::wmma_fragments;
    return finding;
}

Finding bad_leading_dimension(const sim::FragmentMove& move, const sim::Region& region) {
    const std::size_t multiple = sim::fragment_boundary / element_size(move.type);
    const std::size_t given = move.placement.leading_dimension;
    Finding finding = off_boundary(
        move, move.pitch(),
        sformat(
            "the leading dimension of a fragment of {} must be a multiple of {}, and this is {}",
            type_name(move.type), multiple, given));
    const std::size_t padded = (given + multiple - 1) / multiple * multiple;
    finding.advice =
        region.space == sim::Space::shared
            ? sformat("make each {} of {} {} elements long", line_of(move), name_of(region), padded)
            : sformat("pad each {} of {} to {} elements, or copy the tile to shared memory first",
                      line_of(move), name_of(region), padded);
    return finding;
}

Finding bad_start(const sim::FragmentMove& move, sim::Region& region) {
    const std::size_t bytes = element_size(move.type);
    Finding finding = off_boundary(
        move, move.placement.address,
        sformat("this fragment starts at element {} of {}, which is not on a 32-byte boundary",
                element_name({move.placement.address, bytes, &region}), name_of(region)));
    finding.advice = sformat("start each fragment a multiple of {} elements into {}", 32 / bytes,
                             name_of(region));
    return finding;
}

class FragmentCheck final : public sim::Observer {
    void on_launch_begin(const sim::Launch& /*launch*/) override { judged_.clear(); }

    void on_fragment_move(const sim::FragmentMove& move) override {
        if (!move.is_local && (move.boundary == 0 || move.dissent)) return;
        if (!judged_.emplace(move.code, move.faults).second) return;
        if (move.is_local) return report(in_local_memory(move));
        sim::Region* region = sim::region_near(move.placement.address);
        if (region == nullptr) return;
        // Lines of a bad length also put the fragments further down off the boundary.
        const bool start_is_worse =
            move.pitch() % move.boundary == 0 && move.placement.address % move.boundary != 0;
        report(move.pitch() % sim::fragment_boundary == 0 || start_is_worse
                   ? bad_start(move, *region)
                   : bad_leading_dimension(move, *region));
    }

    std::set<std::pair<std::uintptr_t, bool>> judged_;  // By instruction, and whether it faults.
};

}  // namespace

sim::Observer* fragment_check() {
    return new FragmentCheck;
}

}  // namespace clinic::checker

/// @file
/// `out-of-bounds`: an access outside a device buffer, a shared array or a host array.
#include <algorithm>
#include <set>

#include "checker/findings/crowd.hpp"
#include "checker/findings/describe.hpp"
#include "checker/findings/findings.hpp"
#include "checker/rules/rules.hpp"
#include "protocol/simulation.hpp"
#include "simulator/runtime/block.hpp"
#include "simulator/runtime/spelling.hpp"
#include "support/format.hpp"

namespace clinic::checker {
namespace {

/// The first time that one instruction strayed.
struct Overrun {
    std::uintptr_t code = 0;
    const sim::Region* region = nullptr;
    sim::Place place;
    std::string message;
    std::string evidence;
};

Overrun describe_overrun(const sim::Access& access) {
    Overrun overrun{access.code, access.region, sim::Site::here().place(), {}, {}};
    const char* verb = access.touch == sim::Touch::read ? "read" : "write";
    if (access.region == nullptr) {
        constexpr std::uintptr_t near_null = 1 << 26;
        overrun.message = sformat("{} through {} pointer", verb,
                                  access.address < near_null ? "a null" : "a wild");
        overrun.evidence = sformat("{} {} memory that no allocation holds", actor_name(),
                                   past_tense(access.touch));
        return overrun;
    }
    const sim::Region& region = *access.region;
    const bool before = access.address < region.base;
    // Of a long or wide access, the element to name is the first one that is outside.
    sim::Access outside = access;
    if (!before) outside.address = std::max(access.address, region.base + region.bytes);
    overrun.message =
        sformat("{} {} of {}", verb, before ? "before the start" : "past the end", name_of(region));
    overrun.evidence = sformat("{} {} element {}; {}", actor_name(), past_tense(access.touch),
                               element_of(outside), size_of(region, access.bytes));
    return overrun;
}

/// The array whose subscripts a column of a line is in or at: "tile" in `tile[y][x]`.
std::string array_at(std::string_view line, int column) {
    std::size_t at = std::min<std::size_t>(std::max(column, 1) - 1, line.size());
    // g++ points at the closing bracket, clang at the name.
    for (int depth = 0;
         at > 0 && at < line.size() && (depth > 0 || !sim::is_name_character(line[at])); --at) {
        depth += static_cast<int>(line[at] == ']') - static_cast<int>(line[at] == '[');
    }
    std::size_t end = at;
    while (end < line.size() && sim::is_name_character(line[end])) ++end;
    while (at > 0 && sim::is_name_character(line[at - 1])) --at;
    const bool is_array = end > at && line.substr(end).starts_with('[');
    return is_array ? std::string(line.substr(at, end - at)) : "an array";
}

Overrun describe_subscript(const sim::Subscript& subscript) {
    const sim::Place place = sim::Site::here().place();
    const std::string name = array_at(place.text(), subscript.column % added_columns);
    const std::size_t bracket = subscript.array_type.find('[');
    const long size =
        bracket == std::string::npos ? 0 : std::atol(&subscript.array_type[bracket + 1]);
    const std::string range = size > 0 ? sformat("where only 0 to {} exist", size - 1)
                                       : "beyond the size it was declared with";
    return {subscript.code, nullptr, place, sformat("an index is outside {}", name),
            sformat("{} used index {}, {}", actor_name(), subscript.index, range)};
}

class OutOfBoundsCheck final : public sim::Observer {
    void on_stray(const sim::Access& access, sim::Stray why) override {
        if (why != sim::Stray::outside && why != sim::Stray::wild) return;
        if (sim::running != nullptr) crowd_.add_running();
        if (seen_.insert(access.code).second) add(describe_overrun(access), false);
    }

    void on_subscript(const sim::Subscript& subscript) override {
        if (sim::running != nullptr) crowd_.add_running();
        if (seen_.insert(subscript.code).second) add(describe_subscript(subscript), true);
    }

    void add(const Overrun& overrun, bool subscript) {
        if (sim::running != nullptr) {
            if (overruns_.empty()) first_is_subscript_ = subscript;
            overruns_.push_back(overrun);
            expect_error();
            return;
        }
        if (overrun.region != nullptr && !first_overrun_of(*overrun.region)) return;
        Finding finding = error_at(overrun.place, "out-of-bounds", overrun.message);
        finding.details = {overrun.evidence};
        finding.advice =
            "element (row, col) is at row * columns + col, with both counted from 0: check the "
            "index, the loop's bounds and the array's size";
        finding.lesson = "01_output_indexing";
        report(finding);
    }

    void on_launch_begin(const sim::Launch& /*launch*/) override { seen_.clear(); }

    /// A launch's overruns nearly always have one cause, so they make one finding.
    void on_launch_end(sim::Launch& launch) override {
        if (overruns_.empty()) return;
        const Overrun& first = overruns_.front();
        Finding finding = error_at(first.place, "out-of-bounds", first.message);
        const std::string edge = crowd_.edge(launch);
        finding.details = {first.evidence, crowd_.describe(launch) +
                                               (edge.empty() ? "" : ": all those with " + edge)};
        std::set<std::string> told{first.message};
        constexpr std::size_t most_told = 4;
        for (const Overrun& other : overruns_) {
            if (told.size() < most_told && told.insert(other.message).second) {
                finding.details.push_back(
                    sformat("also at {}: {}", line_name(other.place), other.message));
            }
        }
        advise(finding, launch, !edge.empty());
        report(finding);
        overruns_.clear();
        crowd_ = {};
    }

    void advise(Finding& finding, const sim::Launch& launch, bool at_edge) const {
        const sim::Region* region = overruns_.front().region;
        const bool tiled = std::any_of(
            launch.uses.begin(), launch.uses.end(),
            [](const sim::Use& use) { return use.region->space == sim::Space::shared; });
        if (region == &sim::dynamic_shared_region()) {
            finding.details.push_back(sformat("the launch ({}) gives it {} bytes",
                                              line_name(launch.site.place()), region->bytes));
            finding.advice =
                "an extern __shared__ array has the size in bytes that the launch gives: <<<grid, "
                "block, bytes>>>";
        } else if (first_is_subscript_ ||
                   (region != nullptr && region->space == sim::Space::shared)) {
            finding.advice = sformat(
                "a block has {} threads: tie the block's size, the array's size and the loop's "
                "bounds to one constant",
                extent_name(launch.configuration.block));
            finding.lesson = "09_tile_bounds";
        } else if (region == nullptr) {
            finding.advice =
                "give the kernel a pointer that cudaMalloc has filled in, and check that call's "
                "status";
            finding.lesson = "04_error_checking";
        } else if (region->pitch != 0) {
            finding.advice =
                "a pitch counts bytes: a row starts at (char*)matrix + row * pitch. Check the "
                "guard too";
            finding.lesson = "08_submatrix_stride";
        } else if (tiled) {
            finding.advice =
                "a tile can hang over the matrix's edge: guard each load and the store, and check "
                "the index and the buffer's size";
            finding.lesson = "09_tile_bounds";
        } else if (at_edge) {
            finding.advice =
                "if these threads have no cell, guard them; if they have, check the index and the "
                "buffer's size";
            finding.lesson = "02_bounds_guard";
        } else {
            finding.advice =
                "check the guard, the index (row * columns + col, with this matrix's own columns), "
                "the loop's bound and the buffer's size";
            finding.lesson = "03_index_math";
        }
    }

    std::set<std::uintptr_t> seen_;

    std::vector<Overrun> overruns_;
    bool first_is_subscript_ = false;
    Crowd crowd_;
};

}  // namespace

sim::Observer* out_of_bounds_check() {
    static auto* one = new OutOfBoundsCheck;
    return one;
}

}  // namespace clinic::checker

/// @file
/// `out-of-bounds`: an access outside a device buffer, a shared array or a host array.
#include <algorithm>
#include <set>

#include "checker/arithmetic/overrun_causes.hpp"
#include "checker/findings/describe.hpp"
#include "checker/findings/findings.hpp"
#include "checker/findings/fragment_moves.hpp"
#include "checker/findings/thread_set.hpp"
#include "checker/rules/fragment_overrun.hpp"
#include "checker/rules/rules.hpp"
#include "protocol/lessons.hpp"
#include "protocol/simulation.hpp"
#include "simulator/ptx/warpgroups.hpp"
#include "simulator/runtime/block.hpp"
#include "simulator/runtime/bulk_copies.hpp"
#include "simulator/runtime/spelling.hpp"
#include "support/format.hpp"
#include "support/pattern.hpp"

namespace clinic::checker {
namespace {

/// The first time that one instruction strayed.
struct Overrun {
    std::uintptr_t code = 0;
    const sim::Region* region = nullptr;
    sim::Place place;
    std::string message;
    std::string evidence;
    bool is_wild = false;
    std::optional<Explanation> explanation = {};  // If the access alone shows the cause.
};

/// Why a thread used this index in an array, or in a dimension of one, of this size.
std::optional<Explanation> explain_index(const std::string& array, std::int64_t index,
                                         std::int64_t size) {
    if (sim::running == nullptr || index != size || size == 0) return std::nullopt;
    const sim::Launch& launch = *sim::current_launch;
    const Xyz thread = launch.thread_id(sim::running->number).thread;
    if (index != thread.x && index != thread.y && index != sim::running->rank) {
        if (sim::running->rank != 0) return std::nullopt;
        return Explanation{"",
                           sformat("indices count from 0, so the loop must stop before {}", size),
                           lesson_on::output_indexing};
    }
    return Explanation{geometry_of(launch.configuration),
                       sformat("the block has more threads than {} has room for: give both their "
                               "size from one constant",
                               array),
                       lesson_on::barriers};
}

Overrun describe_overrun(const sim::Access& access) {
    Overrun overrun{access.code, access.region, sim::Site::here().place(), {}, {}};
    const char* verb = access.touch == sim::Touch::read ? "read" : "write";
    if (access.region == nullptr) {
        overrun.is_wild = true;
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
    if (before && region.bytes / access.bytes > INT32_MAX) {
        overrun.explanation = {
            "",
            "an int ends at 2147483647, and this buffer is longer: work the index out in size_t",
            ""};
    } else if (region.space == sim::Space::shared && fragment_moved_at(access.code) == nullptr) {
        sim::Access end = access;
        end.address = region.base + region.bytes;
        overrun.explanation = explain_index(name_of(region), element_of(outside), element_of(end));
    }
    overrun.evidence = sformat("{} {} element {}; {}", actor_name(), past_tense(access.touch),
                               element_of(outside), size_of(region, access.bytes));
    return overrun;
}

/// Whether a region comes from a line such as `malloc(rows * columns)`.
bool lacks_sizeof(const sim::Region& region) {
    const std::string_view line = region.allocated_at.place().text();
    return matches_any(line, "*malloc(*[*]*") &&
           !matches_any(line, "*sizeof* *malloc(*[0-9]* *malloc(*[*]*[*]*");
}

Overrun describe_subscript(const sim::Subscript& subscript) {
    const sim::Place place = sim::Site::here().place();
    const std::string name = sim::array_at(place.text(), subscript.column % added_columns);
    const std::size_t bracket = subscript.array_type.find('[');
    const long size =
        bracket == std::string::npos ? 0 : std::atol(&subscript.array_type[bracket + 1]);
    const std::string range = size > 0 ? sformat("where only 0 to {} exist", size - 1)
                                       : "beyond the size it was declared with";
    return {subscript.code,
            nullptr,
            place,
            sformat("an index is outside {}", name),
            sformat("{} used index {}, {}", actor_name(), subscript.index, range),
            false,
            explain_index(name, subscript.index, size)};
}

/// ldmatrix and stmatrix may use the addresses of only their first 8 lanes, and programs let the
/// others point anywhere. If such an address is used outside its array, that is still found.
/// The run cannot tell: the address is made before its instruction, which may then never run.
bool may_be_unused_row() {
    static const bool has_them =
        std::ranges::any_of(sim::source_files(), [](const sim::EmbeddedSource* file) {
            return matches_any(file->text, "*ldmatrix.* *stmatrix.*");
        });
    return has_them && sim::running != nullptr && sim::lane() >= 8;
}

/// How a launch strayed from one buffer.
struct Excursion {
    const sim::Region* region = nullptr;          // The buffer.
    bool writes = false;                          // It wrote outside it.
    std::uintptr_t furthest = 0;                  // The address of the last byte that it reached.
    const sim::FragmentMove* fragment = nullptr;  // The fragment that it strayed with, if any.
};

std::size_t role_of(const Matrices& matrices, const sim::Region* region) {
    return std::ranges::find(matrices, region, &Numbers::region) - matrices.begin();
}

/// The one cause that the buffers' sizes and the threads' footprints show, if they show any.
std::optional<Explanation> explain_overrun(sim::Launch& launch,
                                           const std::optional<ProductSpec>& spec,
                                           const Excursion& excursion) {
    const sim::Region& region = *excursion.region;
    const std::optional<Matrices> matrices =
        matrices_of(launch, excursion.writes ? &region : nullptr);
    if (!matrices || role_of(*matrices, &region) == matrices->size()) return std::nullopt;
    if (auto found = explain_small_buffer(launch, spec, *matrices, role_of(*matrices, &region),
                                          name_of(region), excursion.furthest))
        return found;
    return explain_by_footprints(launch, spec, matrices, [&](const Footprints& footprints) {
        return excursion.fragment != nullptr
                   ? explain_fragment_overrun(footprints, region, *excursion.fragment)
                   : explain_walk(footprints, role_of(footprints.matrices, &region));
    });
}

class OutOfBoundsCheck final : public sim::Observer {
public:
    explicit OutOfBoundsCheck(const std::optional<ProductSpec>& spec) : spec_(spec) {}

private:
    void on_bulk_copy(const sim::BulkCopy& copy) override { bulk_copy_code_ = copy.code; }
    void on_wgmma(const sim::Wgmma& wgmma) override { wgmma_code_ = wgmma.code; }

    void on_stray(const sim::Access& access, sim::Stray why) override {
        if (why != sim::Stray::outside && why != sim::Stray::wild) return;
        // bulk_operands.cpp says why those stray.
        if (access.code == bulk_copy_code_ || access.code == wgmma_code_) return;
        if (sim::running != nullptr) threads_.add_running();
        if (seen_.insert(access.code).second) add(describe_overrun(access));
        if (overruns_.empty() || access.region != overruns_.front().region) return;
        excursion_ = {access.region, excursion_.writes || access.touch != sim::Touch::read,
                      std::max(excursion_.furthest, access.address + access.bytes - 1),
                      fragment_moved_at(overruns_.front().code)};
    }

    void on_subscript(const sim::Subscript& subscript) override {
        if (may_be_unused_row() && !seen_.contains(subscript.code)) return;
        if (sim::running != nullptr) threads_.add_running();
        if (seen_.insert(subscript.code).second) add(describe_subscript(subscript));
    }

    void add(const Overrun& overrun) {
        if (sim::running != nullptr) {
            overruns_.push_back(overrun);
            expect_error();
            return;
        }
        if (overrun.region != nullptr && !first_overrun_of(*overrun.region)) return;
        Finding finding = error_at(overrun.place, "out-of-bounds", overrun.message);
        finding.details = {overrun.evidence};
        finding.advice = "element (row, col) is at row * columns + col, with both counted from 0";
        finding.lesson = lesson_on::output_indexing;
        if (overrun.region != nullptr && lacks_sizeof(*overrun.region)) {
            explain(finding,
                    {{"its allocation multiplies two sizes, and has no sizeof",
                      "malloc counts bytes: the number of elements, times sizeof one element",
                      lesson_on::first_kernel}});
        }
        report(finding);
    }

    void on_launch_begin(const sim::Launch& /*launch*/) override { seen_.clear(); }

    /// A launch's overruns nearly always have one cause, so they make one finding.
    void on_launch_end(sim::Launch& launch) override {
        if (overruns_.empty()) return;
        const Overrun& first = overruns_.front();
        Finding finding = error_at(first.place, "out-of-bounds", first.message);
        const std::optional<ThreadSet::Edge> edge = threads_.edge(launch);
        finding.details = {first.evidence, threads_.describe(launch) +
                                               (edge ? ": all those with " + edge->text : "")};
        if (excursion_.fragment != nullptr)
            finding.details.back() = extent_of(*excursion_.fragment);
        std::set<std::string> told{first.message};
        constexpr std::size_t most_told = 4;
        for (const Overrun& other : overruns_) {
            if (told.size() < most_told && told.insert(other.message).second) {
                finding.details.push_back(
                    sformat("also at {}: {}", line_name(other.place), other.message));
            }
        }
        explain(finding, cause_of(launch, edge && edge->is_passed));
        report(finding);
        overruns_.clear();
        threads_ = {};
        excursion_ = {};
    }

    /// `at_a_size` says that just the threads beyond a size that the launch is given have strayed.
    std::optional<Explanation> cause_of(sim::Launch& launch, bool at_a_size) const {
        const Overrun& first = overruns_.front();
        const sim::Region* region = first.region;
        if (region == &sim::dynamic_shared_region()) {
            return Explanation{
                sformat("the launch ({}) gives it {} bytes", line_name(launch.site.place()),
                        region->bytes),
                "an extern __shared__ array has the size in bytes that the launch gives: <<<grid, "
                "block, bytes>>>",
                ""};
        }
        if (first.is_wild) {
            return Explanation{"", "give the kernel a pointer that cudaMalloc has filled in",
                               lesson_on::first_kernel};
        }
        if (first.explanation || region == nullptr || region->space == sim::Space::shared)
            return first.explanation;
        if (region->pitch != 0 && excursion_.furthest - region->base > 2 * region->bytes) {
            return Explanation{"",
                               "a pitch counts bytes: a row starts at (char*)matrix + row * pitch",
                               lesson_on::submatrix_stride};
        }
        if (auto found = explain_overrun(launch, spec_, excursion_)) return found;
        if (!at_a_size) return std::nullopt;
        return Explanation{"", "those threads lie beyond a size that the launch passes: guard them",
                           lesson_on::bounds_guard};
    }

    const std::optional<ProductSpec>& spec_;
    std::uintptr_t bulk_copy_code_ = 0;  // The latest.
    std::uintptr_t wgmma_code_ = 0;      // Likewise.
    std::set<std::uintptr_t> seen_;
    std::vector<Overrun> overruns_;
    Excursion excursion_;  // From the buffer of the first.
    ThreadSet threads_;
};

}  // namespace

sim::Observer* out_of_bounds_check(const std::optional<ProductSpec>& spec) {
    return new OutOfBoundsCheck(spec);
}

}  // namespace clinic::checker

#include "checker/rules/uninitialized.hpp"

#include <algorithm>
#include <cstring>
#include <map>

#include "checker/arithmetic/sizeof_slips.hpp"
#include "checker/findings/describe.hpp"
#include "checker/findings/early_exit.hpp"
#include "checker/findings/findings.hpp"
#include "checker/findings/summary.hpp"
#include "checker/product/output_history.hpp"
#include "checker/rules/garbage_results.hpp"
#include "checker/rules/rules.hpp"
#include "checker/rules/short_copy.hpp"
#include "checker/rules/unset_local.hpp"
#include "checker/shadow/launch_arrays.hpp"
#include "checker/shadow/partial_words.hpp"
#include "protocol/lessons.hpp"
#include "simulator/runtime/async_copies.hpp"
#include "simulator/runtime/block.hpp"
#include "simulator/runtime/call.hpp"
#include "simulator/runtime/left_out.hpp"
#include "simulator/runtime/replay.hpp"
#include "support/format.hpp"

namespace clinic::checker {
namespace {

constexpr std::size_t word_size = sizeof sim::unwritten_word;
constexpr std::size_t most_remembered_words = 1 << 22;
constexpr std::size_t most_replayed_blocks = 6;

/// A longer access is a struct or a memcpy. It may carry garbage along, as a cudaMemcpy does.
constexpr std::size_t widest_load = 16;

/// Turns the marks among numbers of this type into zeros, and calls `each(address, bytes)` on them.
template <typename Function>
void zero_each_unwritten(std::uintptr_t address, std::size_t bytes, std::optional<ElementType> type,
                         Function each) {
    const auto scan = [&](auto size) {
        for (std::uintptr_t mark = address; mark + size <= address + bytes; mark += size) {
            if (!is_mark(mark, size)) continue;
            std::memset(sim::at(mark), 0, size);
            each(mark, size);
        }
    };
    // Whole matrices go through here, so the size is a constant.
    is_marked_by_halves(type) ? scan(std::integral_constant<std::size_t, 2>())
                              : scan(std::integral_constant<std::size_t, word_size>());
}

/// The address of the first unwritten half that an access reads; 0 if there is none.
std::uintptr_t first_unwritten_half(const sim::Access& access) {
    for (std::size_t offset = 0; offset + 2 <= access.bytes; offset += 2) {
        if (is_mark(access.address + offset, 2)) return access.address + offset;
    }
    return 0;
}

/// The part of a wide load that a finding should name.
sim::Access unwritten_part(sim::Access access) {
    const bool of_halves = is_marked_by_halves(access.region->type) ||
                           has_unwritten_byte(access.address, access.bytes);
    if (const std::uintptr_t half = of_halves ? first_unwritten_half(access) : 0; half != 0) {
        access.address = half;
        access.bytes = 2;
    }
    return access;
}

/// A launch's reads of unwritten memory in one region.
struct UnwrittenReads {
    sim::Access first;
    std::uint32_t thread = 0;
    sim::Place place;
    std::optional<sim::CopyInFlight> copy;  // An asynchronous copy that had not landed there yet.
    std::optional<sim::SplitBarrier> thinned;  // One that threads of its block had ended before.
    std::int64_t count = 0;
};

Explanation explain_copy_in_flight(const sim::CopyInFlight& copy) {
    Explanation explanation{
        sformat("the asynchronous copy from {} has not landed yet", line_name(place_of(copy.code))),
        "commit the copy and wait for it with __pipeline_wait_prior, before the barrier",
        lesson_on::async_copies};
    if (!copy.by_ptx) return explanation;
    explanation.advice =
        copy.commits == 0
            ? "a wait covers only committed copies: follow the copy with cp.async.commit_group, "
              "and then with cp.async.wait_group before the barrier"
            : sformat(
                  "wait for it before the barrier with cp.async.wait_group {}: the number is how "
                  "many of the newest groups may stay in flight",
                  copy.commits - 1);
    explanation.lesson = lesson_on::swizzle;
    return explanation;
}

/// The last copy to a region.
struct LastCopy {
    sim::Call call;
    std::size_t bytes = 0;
    int count = 0;  // Of all copies to it.
};

class UninitializedCheck final : public sim::Observer {
public:
    UninitializedCheck(GarbageResults& garbage, OutputHistories& histories)
        : garbage_(garbage), histories_(histories) {}

    void read_by_thread(const sim::Access& access) {
        const bool shared = access.region->space == sim::Space::shared;
        const auto [entry, fresh] = reads_.try_emplace(access.region->id);
        if (fresh)
            entry->second = {unwritten_part(access),
                             sim::running->number,
                             sim::Site::here().place(),
                             sim::copy_in_flight_to(access.address),
                             thinned_,
                             {}};
        if (++entry->second.count == 1) histories_[*access.region].was_read_unset = true;

        const std::uint64_t block = sim::running->number / sim::current_launch->cluster_threads();
        // The first few blocks, and the last, which is at the matrix's far corner.
        if (blocks_.size() == most_replayed_blocks) blocks_.back() = block;
        if (blocks_.empty() || blocks_.back() != block) blocks_.push_back(block);
        const std::size_t mark = mark_bytes(access.region->type);
        zero_each_unwritten(access.address / mark * mark, std::max(access.bytes, mark),
                            access.region->type, [&](std::uintptr_t address, std::size_t bytes) {
                                if (!shared && zeroed_.size() < most_remembered_words)
                                    zeroed_.emplace_back(address, bytes);
                            });
        if (!has_unwritten_byte(access.address, access.bytes)) return;
        // No replay can vary those in global memory, so they are taken to matter.
        read_partial_word_ |= !shared;
        for (std::uintptr_t byte = access.address; shared && byte < access.address + access.bytes;
             ++byte) {
            if (!has_unwritten_byte(byte, 1)) continue;
            note_store(byte, 1);
            *sim::at<char>(byte) = 0;
        }
    }

    void read_by_host(const sim::Access& access) {
        const bool may_be_a_half = access.bytes == 2 && !access.region->type;
        if (access.bytes > sizeof(double) || (access.bytes < word_size && !may_be_a_half &&
                                              access.bytes != access.region->element_bytes()))
            return;
        zero_unwritten(access.address / word_size * word_size, std::max(access.bytes, word_size),
                       access.region->type);
        if (spoiling_errors() > 0 || histories_[*access.region].product.padded ||
            !sim::left_out().empty())
            return;
        // The standard library's containers read spare memory on purpose.
        const sim::Place place = sim::Site(access.code).place();
        if (place.file == nullptr) return;

        const sim::Region& region = *access.region;
        Finding finding = error_at(
            place, "uninitialized",
            sformat("the host reads an element of {} that nothing wrote", name_of(region)));
        finding.details = {
            sformat("it is element {}; {}", element_of(access), size_of(region, access.bytes))};
        if (histories_[region].is_output()) {
            explain_gaps(finding, histories_[region]);
        } else if (filled_.contains(region.id)) {
            explain(finding, explain_unfilled(region));
        } else {
            explain(finding, {{"nothing was ever copied to it",
                               "a new array holds garbage: fill it before it is read",
                               lesson_on::first_kernel}});
        }
        report(with_root_cause(finding, region));
    }

    /// What the missing work would have written is no fault of the program's.
    void on_left_out() override {
        partial_words.clear();
        for (const sim::Region* region : sim::all_regions()) {
            if (!region->freed && region->space != sim::Space::device &&
                region->space != sim::Space::shared && region->space != sim::Space::variable)
                zero_unwritten(*region);
        }
    }

    void on_release(const sim::Region& region) override {
        note_store(region.base, std::max(region.bytes, word_size));
    }

    void on_split_barrier(const sim::SplitBarrier& barrier) override {
        if (!thinned_ && barrier.absent_code == 0 && !barrier.warp) thinned_ = barrier;
    }

    void on_shared_move(const sim::Region& from, const sim::Region& to) override {
        move_partial_words(from, to);
    }

    void on_block_end(const sim::Launch& launch, std::uint64_t /*block*/) override {
        thinned_.reset();
        for (const sim::Use& use : launch.uses) {
            if (use.region->space == sim::Space::shared && !partial_words.empty())
                note_store(use.region->base, std::max(use.region->bytes, word_size));
        }
    }

    void on_copy(const sim::Copy& copy) override {
        garbage_.follow(copy);
        for (std::size_t row = 0; row < copy.height && !partial_words.empty(); ++row)
            take_unwritten_bytes(copy.to.address + row * copy.to.pitch, copy.width);
        if (copy.to.region != nullptr) {
            LastCopy& fill = filled_[copy.to.region->id];
            fill = {sim::current_call(), copy.width * copy.height, fill.count + 1};
        }
        if (copy.is_memset) return;
        if (sim::on_host_stack(copy.from.address)) mark_unset_locals(copy);
        const sim::Region* source = copy.from.region;
        const bool to_host = copy.to.region == nullptr || !copy.to.region->from_runtime ||
                             copy.to.region->space == sim::Space::pinned;
        if (source == nullptr || !source->from_runtime || source->space == sim::Space::pinned ||
            !to_host)
            return;

        const Cells elements = settle_unwritten(copy);
        const bool has_structs = source->opaque && static_cast<std::size_t>(elements.size()) * 2 <=
                                                       copy.width * copy.height / word_size;
        if (elements.empty() || spoiling_errors() > 0 || histories_[*source].product.padded ||
            has_structs)
            return;

        Finding finding = error_at(sim::current_call().site.place(), "uninitialized",
                                   sformat("{} is copied back with {} that nothing wrote",
                                           name_of(*source), counted(elements.size(), "element")));
        finding.details = {describe_cells(histories_[*source].product, elements),
                           size_of(*source, 0)};
        if (!histories_[*source].is_output() && result().launch_count == 0) {
            explain(finding, {{"no kernel has run yet", "launch the kernel before this copy",
                               lesson_on::first_kernel}});
        } else if (!histories_[*source].is_output()) {
            finding.details.emplace_back("no kernel wrote to it");
        }
        explain_gaps(finding, histories_[*source]);
        report(finding);
    }

    void on_launch_end(sim::Launch& launch) override {
        if (spoiling_errors() == 0 && !reads_.empty()) judge_reads(launch);
        garbage_.follow(launch);
        if (spoiling_errors() == 0 && launch.finished && launch_is_new())
            look_for_unset_local(launch);
        reads_.clear();
        blocks_.clear();
        zeroed_.clear();
        read_partial_word_ = false;
        // The host's stores to memory that it shares with the device are not followed.
        for (const sim::Use& use : launch.uses) {
            if (use.region->space != sim::Space::device && !partial_words.empty())
                take_unwritten_bytes(use.region->base, use.region->bytes);
        }
    }

private:
    /// Makes zeros of what a copy to the host brought that nothing wrote. Returns which elements of
    /// its source those were.
    static Cells settle_unwritten(const sim::Copy& copy) {
        const sim::Region& source = *copy.from.region;
        const std::size_t each = source.type ? source.element_bytes() : word_size;
        Cells elements;
        for (std::size_t row = 0; row < copy.height; ++row) {
            const std::uintptr_t from = copy.from.address + row * copy.from.pitch;
            const std::uintptr_t to = copy.to.address + row * copy.to.pitch;
            const auto add = [&](std::uintptr_t address, std::size_t bytes) {
                const auto first =
                    static_cast<std::int64_t>((address - source.base + each - 1) / each);
                const auto end =
                    static_cast<std::int64_t>((address + bytes - source.base + each - 1) / each);
                if (end > first && (elements.empty() || first > elements.back()))
                    elements.append(first, end);
            };
            const std::vector<std::uintptr_t> bytes = each < word_size
                                                          ? take_unwritten_bytes(from, copy.width)
                                                          : std::vector<std::uintptr_t>{};
            auto byte = bytes.begin();
            const auto add_bytes_before = [&](std::uintptr_t end) {
                for (; byte != bytes.end() && *byte < end; ++byte) {
                    *sim::at<char>(to + (*byte - from)) = 0;
                    add(*byte, 1);
                }
            };
            zero_each_unwritten(to, copy.width, source.type,
                                [&](std::uintptr_t mark, std::size_t size) {
                                    add_bytes_before(from + (mark - to));
                                    add(from + (mark - to), size);
                                });
            add_bytes_before(UINTPTR_MAX);
        }
        return elements;
    }

    /// Threads past a matrix's edge often read garbage and store nothing. So the garbage counts
    /// only if different garbage gives a different output.
    bool garbage_matters(sim::Launch& launch) const {
        const auto output_with = [&](std::uint32_t garbage,
                                     const std::vector<std::uint64_t>& blocks) {
            return sim::experiment(launch, [&] {
                sim::set_shared_poison(garbage);
                for (const auto& [address, bytes] : zeroed_)
                    std::memcpy(sim::at(address), &garbage, bytes);
                return output_of_rerun(launch, blocks);
            });
        };
        const auto shows_in = [&](const std::vector<std::uint64_t>& blocks) {
            return output_with(0, blocks) != output_with(sim::unwritten_word, blocks);
        };
        // The blocks of a sample are slow, and mostly the first is enough.
        return (!launch.sample.empty() && shows_in({blocks_.front()})) || shows_in(blocks_);
    }

    /// How a buffer that no kernel has written came to be unfilled.
    [[nodiscard]] Explanation explain_unfilled(const sim::Region& region) const {
        constexpr const char* lesson = lesson_on::first_kernel;
        const auto last = filled_.find(region.id);
        if (last == filled_.end() && region.space != sim::Space::device)
            return {"", "a new array holds garbage: set every element before the launch", lesson};
        if (last == filled_.end()) {
            return {"nothing was ever copied to it",
                    sformat("fill {} with cudaMemcpy before the launch", name_of(region)), lesson};
        }
        const auto& [call, bytes, count] = last->second;
        const std::string line = line_name(call.site.place());
        if (bytes >= region.bytes) {
            return {
                sformat("the {} at {} filled it from memory that was not all set", call.name, line),
                "set every element of that copy's source first", lesson};
        }
        const std::string evidence =
            sformat("the {} at {} filled {} of its {} bytes", call.name, line, bytes, region.bytes);
        if (region.pitch == 0)
            return {evidence, count == 1 ? sformat("copy all {} bytes", region.bytes) : "",
                    count == 1 ? lesson : ""};
        const bool whole_rows = bytes == region.bytes / region.pitch * region.width;
        return {evidence,
                whole_rows
                    ? sformat("this element lies in the padding: rows start {} bytes apart, at "
                              "(char*)matrix + row * pitch",
                              region.pitch)
                    : sformat("a copy's width counts bytes, and a row has {}", region.width),
                lesson_on::submatrix_stride};
    }

    [[nodiscard]] std::optional<Explanation> explain_read(const sim::Launch& launch,
                                                          const UnwrittenReads& reads) const {
        const sim::Region& region = *reads.first.region;
        const sim::Use& use = *launch.use_of(region);
        if (reads.copy) return explain_copy_in_flight(*reads.copy);
        if (region.space == sim::Space::shared) {
            if (reads.thinned) return explain_early_exit(*reads.thinned);
            if (use.write_code == 0)
                return Explanation{
                    "no thread ever stores to it",
                    "shared memory starts as garbage: load the tile before it is read",
                    lesson_on::barriers};
            return Explanation{
                geometry_of(launch.configuration),
                "shared memory starts as garbage: the block must store to every element of a tile, "
                "with 0 where the matrix has none",
                lesson_on::tile_bounds};
        }
        if (use.write_code != 0) {
            return Explanation{
                "",
                reads.first.touch == sim::Touch::read
                    ? "a new buffer holds garbage: add the terms up in a local variable that "
                      "starts at 0, and store that"
                    : "a new buffer holds garbage: clear it with cudaMemset before the launch",
                lesson_on::first_kernel};
        }
        return histories_[region].is_output() ? histories_[region].why_gaps
                                              : explain_unfilled(region);
    }

    /// A read's finding, or the copy's if that has the size which a slip with sizeof gives.
    [[nodiscard]] Finding with_root_cause(const Finding& read, const sim::Region& region) const {
        const auto last = filled_.find(region.id);
        if (last == filled_.end() || histories_[region].is_output()) return read;
        const auto& [call, bytes, count] = last->second;
        if (count > 1 || !is_sizeof_slip(bytes, region.bytes, region.element_bytes())) return read;
        Finding finding = describe_short_copy(call, region, bytes);
        finding.details.push_back(
            sformat("line {} reads the rest, which nothing wrote", read.line));
        return finding;
    }

    void judge_reads(sim::Launch& launch) {
        // A launch that only ran out of time shows nothing about what its garbage does.
        if (!launch.finished && !has_gone_wrong()) return;
        if (launch.finished && !read_partial_word_ && !garbage_matters(launch)) return;
        // Garbage in a buffer is passed on to shared memory, never the other way.
        const UnwrittenReads& reads =
            std::min_element(reads_.begin(), reads_.end(), [](const auto& a, const auto& b) {
                return (a.second.first.region->space == sim::Space::shared) <
                       (b.second.first.region->space == sim::Space::shared);
            })->second;
        const sim::Region& region = *reads.first.region;
        Finding finding = error_at(
            reads.place, "uninitialized",
            sformat("this line reads an element of {} that nothing wrote", name_of(region)));
        finding.details = {sformat("{} read element {}; {}", thread_name(reads.thread),
                                   element_name(reads.first), size_of(region, reads.first.bytes)),
                           sformat("this happens {}, and the result depends on the garbage",
                                   counted(reads.count, "time"))};
        explain(finding, explain_read(launch, reads));
        std::vector<const sim::Region*> buffers;
        for (const auto& [id, read] : reads_) {
            if (read.first.region->space != sim::Space::shared)
                buffers.push_back(read.first.region);
        }
        garbage_.report_when_used(with_root_cause(finding, region), launch, buffers);
    }

    std::map<std::size_t, UnwrittenReads> reads_;  // By region id.
    std::map<std::size_t, LastCopy> filled_;       // Likewise.
    std::vector<std::uint64_t> blocks_;
    std::vector<std::pair<std::uintptr_t, std::size_t>> zeroed_;  // Addresses and sizes.
    std::optional<sim::SplitBarrier> thinned_;                    // The first in this block.
    bool read_partial_word_ = false;
    GarbageResults& garbage_;
    OutputHistories& histories_;
};

UninitializedCheck* uninitialized_rule = nullptr;  // For the watchers, which carry no context.

}  // namespace

void on_unwritten_read(const sim::Access& access) {
    if (access.bytes > widest_load) return;
    if (sim::running != nullptr) {
        uninitialized_rule->read_by_thread(access);
    } else {
        uninitialized_rule->read_by_host(access);
    }
}

void zero_unwritten(std::uintptr_t address, std::size_t bytes, std::optional<ElementType> type) {
    zero_each_unwritten(address, bytes, type, [](std::uintptr_t /*mark*/, std::size_t /*size*/) {});
}

void watch_partial_words(const sim::Access& access) {
    const sim::Region& region = *access.region;
    if (is_marked_by_halves(region.type)) {
        const bool reads = access.touch != sim::Touch::write && access.touch != sim::Touch::land;
        if (reads && access.bytes <= widest_load && first_unwritten_half(access) != 0)
            uninitialized_rule->read_by_thread(access);
        return;
    }
    if (access.touch != sim::Touch::read) return note_store(access.address, access.bytes);
    // Elsewhere a wider read may be that of a struct with its padding.
    const bool counts = region.space == sim::Space::shared ? access.bytes <= widest_load
                                                           : access.bytes == region.element_bytes();
    if (counts && has_unwritten_byte(access.address, access.bytes))
        uninitialized_rule->read_by_thread(access);
}

sim::Observer* uninitialized_check(GarbageResults& garbage, OutputHistories& histories) {
    return uninitialized_rule = new UninitializedCheck(garbage, histories);
}

}  // namespace clinic::checker

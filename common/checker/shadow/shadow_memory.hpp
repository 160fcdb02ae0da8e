/// @file
/// Shadow memory: for each piece of memory, who last wrote it and who has read it, and when. Two
/// records that nothing orders are a conflict, which the `race` and `missing-sync` checks judge.
#pragma once

#include <array>
#include <vector>

#include "simulator/runtime/asynchronous.hpp"
#include "simulator/runtime/block.hpp"
#include "simulator/runtime/observer.hpp"

namespace clinic::checker {

/// One access, as shadow memory keeps it.
struct AccessRecord {
    sim::Time time = 0;        ///< When; 0 for never.
    std::uint32_t thread = 0;  ///< Its Thread::number.
    std::uint32_t detail = 0;  ///< The low bits of its instruction's address, then its Touch.

    /// The instruction that made it.
    [[nodiscard]] std::uintptr_t code() const;
    /// What it did.
    [[nodiscard]] sim::Touch touch() const { return static_cast<sim::Touch>(detail % 8); }
};

/// One access to many bytes, as by a large copy: too many to record one by one.
struct RangeRecord {
    std::size_t begin = 0;  ///< Its first byte, counted from the region's.
    std::size_t end = 0;    ///< One past its last.
    AccessRecord record;    ///< The access.
};

/// The shadow of one region, in cells as small as the narrowest access to it.
struct Shadow {
    std::size_t cell_bits = 63;  ///< A cell has 2 to the power of this many bytes.
    sim::Time last_write = 0;    ///< To any cell. Inputs are seldom written, which spares a look.
    sim::LazyZeros writes;       ///< By cell: the last write.
    /// By cell, two reads: the oldest that a write might conflict with, and the last by another.
    sim::LazyZeros reads;
    std::vector<RangeRecord> spans;  ///< The large accesses that may not be complete.
    sim::Time last_span = 0;         ///< When the latest of them was made.
};

/// What shadow_access() works on.
struct ShadowMemory {
    std::vector<Shadow> shadows;  ///< By region id.
    bool write_in_doubt = false;  ///< settle_write() must see what the last access stored.
    std::array<sim::Time, sim::card::threads_per_cluster> last_shared_write{};  ///< By seat.
};

/// The one ShadowMemory.
extern ShadowMemory& shadow_memory;

/// Makes a region's shadow fine enough for an access to these bytes.
Shadow& refine_shadow(const sim::Region& region, std::size_t offset, std::size_t bytes);

/// Hears of an earlier access that the running thread may not be ordered after. See race.cpp.
void on_possible_race(const sim::Access& access, const AccessRecord& earlier);

/// Looks at what a conflicting write has stored. See race.cpp.
void settle_write();

/// Checks an access by the running thread against a shadow's spans or, in shared memory, against
/// asynchronous operations.
void check_spans(Shadow& shadow, const sim::Access& access);

/// Like shadow_access(), for an asynchronous operation's access to shared memory. See
/// async_shadow.cpp.
void shadow_async_access(Shadow& shadow, const sim::Access& access);

/// Whether the running thread has synchronized with the maker of that access since: as a lane of
/// its warp, or through a barrier for some threads.
inline bool synchronized_since(const AccessRecord& record) {
    const std::uint32_t first_lane =
        sim::running->number - sim::running->rank % sim::card::warp_lanes;
    const std::uint32_t lane = record.thread - first_lane;
    return (record.time >= sim::order.block && lane < sim::card::warp_lanes &&
            record.time < sim::running->synced[lane]) ||
           (sim::order.by_vector_clocks && sim::was_acquired(record.thread, record.time));
}

/// Whether a record is surely behind the running thread. Those before `horizon` are.
[[gnu::always_inline]] inline bool is_behind(const AccessRecord& record, sim::Time horizon) {
    if (record.time < horizon) return true;
    if (record.time < sim::order.block) return false;
    return record.time < sim::order.all_synced || record.thread == sim::running->number ||
           (record.time < sim::order.barrier && sim::is_in_running_block(record.thread)) ||
           (record.time < sim::order.warp_sync && synchronized_since(record));
}

/// Checks an access by the running thread against the records on its memory, and adds its own.
[[gnu::always_inline]] inline void shadow_access(const sim::Access& access) {
    if (shadow_memory.write_in_doubt) settle_write();
    const sim::Region& region = *access.region;
    const std::size_t offset = access.address - region.base;
    Shadow* shadow =
        region.id < shadow_memory.shadows.size() ? &shadow_memory.shadows[region.id] : nullptr;
    if (shadow == nullptr ||
        ((offset | access.bytes) & ((std::size_t{1} << shadow->cell_bits) - 1)) != 0) {
        shadow = &refine_shadow(region, offset, access.bytes);
    }

    // Each block has its own shared memory, so what earlier blocks did there does not count.
    const bool shared = region.space == sim::Space::shared;
    if (shared && sim::async_work != nullptr) return shadow_async_access(*shadow, access);
    const sim::Time horizon = shared ? sim::order.all_synced : sim::order.settled;
    // In global memory, volatile is how older code spells a flag that threads signal with.
    const sim::Touch touch = access.is_volatile() && !shared ? sim::Touch::swap : access.touch;
    const AccessRecord mine{
        sim::order.now, sim::running->number,
        static_cast<std::uint32_t>(access.code * 8) + static_cast<std::uint32_t>(touch)};

    if (shadow->last_span >= horizon) check_spans(*shadow, access);
    const std::size_t end = (offset + access.bytes) >> shadow->cell_bits;
    for (std::size_t cell = offset >> shadow->cell_bits; cell < end; ++cell) {
        AccessRecord& write = shadow->writes.as<AccessRecord>()[cell];
        AccessRecord* reads = shadow->reads.as<AccessRecord>() + 2 * cell;
        if (shadow->last_write >= horizon && !is_behind(write, horizon))
            on_possible_race(access, write);
        if (access.touch == sim::Touch::read) {
            sim::progress_made += reads[0].time == 0 ? 1 : 0;
            reads[is_behind(reads[0], horizon) ? 0 : 1] = mine;
            continue;
        }
        if (!is_behind(reads[0], horizon)) on_possible_race(access, reads[0]);
        if (!is_behind(reads[1], horizon)) on_possible_race(access, reads[1]);
        // An atomic does not cover up the plain write that its own thread has just made.
        if (write.touch() == sim::Touch::write && touch != sim::Touch::write &&
            touch != sim::Touch::land && write.time == mine.time && write.thread == mine.thread)
            continue;
        // Atomics may meet each other, but none of them the plain write that this one replaces.
        if (touch == sim::Touch::update && write.touch() == sim::Touch::write) reads[1] = write;
        write = mine;
        shadow->last_write = mine.time;
        if (shared) shadow_memory.last_shared_write[sim::running->seat] = mine.time;
    }
}

/// Finds a record on these bytes that a read, or a write, would conflict with, and that `matters`.
const AccessRecord* find_conflict(const sim::Region& region, std::uintptr_t address,
                                  std::size_t bytes, bool write,
                                  bool (*matters)(const AccessRecord&));

/// Records these bytes for the current operation, which no one thread makes.
void shadow_copy(const sim::Region& region, std::uintptr_t address, std::size_t bytes, bool write);

/// Drops the shadows of freed regions.
sim::Observer* shadow_keeper();

}  // namespace clinic::checker

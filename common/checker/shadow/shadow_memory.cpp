#include "checker/shadow/shadow_memory.hpp"

#include <algorithm>
#include <bit>

#include "checker/shadow/async_shadow.hpp"
#include "simulator/runtime/streams.hpp"
#include "simulator/runtime/symbols.hpp"

namespace clinic::checker {

ShadowMemory& shadow_memory = *new ShadowMemory;

namespace {

constexpr std::size_t widest_cell = 8;
constexpr std::size_t least_span_bytes = 1 << 18;

/// Splits each cell's records among `parts` cells.
sim::LazyZeros split(const sim::LazyZeros& coarse, std::size_t cells, std::size_t per_cell,
                     std::size_t parts) {
    sim::LazyZeros fine(cells * parts * per_cell * sizeof(AccessRecord));
    for (std::size_t cell = 0; coarse.as<AccessRecord>() != nullptr && cell < cells; ++cell) {
        const AccessRecord* records = coarse.as<AccessRecord>() + cell * per_cell;
        for (std::size_t part = 0; records->time != 0 && part < parts; ++part) {
            std::copy_n(records, per_cell,
                        fine.as<AccessRecord>() + (cell * parts + part) * per_cell);
        }
    }
    return fine;
}

bool conflicts(const RangeRecord& span, std::size_t offset, std::size_t bytes, bool write) {
    return span.begin < offset + bytes && offset < span.end &&
           (write || span.record.touch() != sim::Touch::read);
}

void add_span(const sim::Region& region, const RangeRecord& span) {
    if (region.id >= shadow_memory.shadows.size()) shadow_memory.shadows.resize(region.id + 1);
    Shadow& shadow = shadow_memory.shadows[region.id];
    // Whatever waits for the new one has waited for those that it waits for itself.
    std::erase_if(shadow.spans, [&](const RangeRecord& old) {
        const bool covered =
            old.begin >= span.begin && old.end <= span.end &&
            (old.record.touch() == sim::Touch::read || span.record.touch() != sim::Touch::read);
        return sim::pending_operation_at(old.record.time) == nullptr
                   ? old.record.time < sim::order.operation
                   : covered && old.record.time < sim::order.settled;
    });
    shadow.spans.push_back(span);
    shadow.last_span = span.record.time;
}

class ShadowKeeper final : public sim::Observer {
    void on_release(const sim::Region& region) override {
        if (region.id < shadow_memory.shadows.size()) shadow_memory.shadows[region.id] = {};
    }
};

}  // namespace

std::uintptr_t AccessRecord::code() const {
    constexpr std::uintptr_t kept = std::uintptr_t{1} << 29;
    return sim::program_base() + (detail / 8 - sim::program_base()) % kept;
}

Shadow& refine_shadow(const sim::Region& region, std::size_t offset, std::size_t bytes) {
    if (region.id >= shadow_memory.shadows.size()) shadow_memory.shadows.resize(region.id + 1);
    Shadow& shadow = shadow_memory.shadows[region.id];
    const std::size_t bits = std::countr_zero(offset | bytes | widest_cell);
    if (bits >= shadow.cell_bits) return shadow;

    const std::size_t old_bits =
        shadow.writes.as<AccessRecord>() == nullptr ? bits : shadow.cell_bits;
    // Dynamic shared memory grows into its margin.
    const std::size_t cells =
        (region.space == sim::Space::shared ? sim::card::shared_per_block_at_most : region.bytes) >>
        old_bits;
    shadow.writes = split(shadow.writes, cells + 1, 1, std::size_t{1} << (old_bits - bits));
    shadow.reads = split(shadow.reads, cells + 1, 2, std::size_t{1} << (old_bits - bits));
    shadow.cell_bits = bits;
    return shadow;
}

void check_spans(Shadow& shadow, const sim::Access& access) {
    if (access.region->space == sim::Space::shared) return check_async_shadow(shadow, access);
    for (const RangeRecord& span : shadow.spans) {
        if (span.record.time >= sim::order.settled && span.record.time < sim::order.operation &&
            conflicts(span, access.address - access.region->base, access.bytes,
                      access.touch != sim::Touch::read))
            on_possible_race(access, span.record);
    }
}

const AccessRecord* find_conflict(const sim::Region& region, std::uintptr_t address,
                                  std::size_t bytes, bool write,
                                  bool (*matters)(const AccessRecord&)) {
    if (region.id >= shadow_memory.shadows.size() || bytes == 0) return nullptr;
    const Shadow& shadow = shadow_memory.shadows[region.id];
    const std::size_t offset = address - region.base;
    for (const RangeRecord& span : shadow.spans) {
        if (conflicts(span, offset, bytes, write) && matters(span.record)) return &span.record;
    }
    if (shadow.writes.as<AccessRecord>() == nullptr) return nullptr;
    for (std::size_t cell = offset >> shadow.cell_bits;
         cell <= (offset + bytes - 1) >> shadow.cell_bits; ++cell) {
        const AccessRecord* reads = shadow.reads.as<AccessRecord>() + 2 * cell;
        if (matters(shadow.writes.as<AccessRecord>()[cell]))
            return shadow.writes.as<AccessRecord>() + cell;
        if (write && matters(reads[0])) return reads;
        if (write && matters(reads[1])) return reads + 1;
    }
    return nullptr;
}

void shadow_copy(const sim::Region& region, std::uintptr_t address, std::size_t bytes, bool write) {
    const std::size_t offset = address - region.base;
    const AccessRecord mine{
        sim::order.now, 0,
        static_cast<std::uint32_t>(write ? sim::Touch::write : sim::Touch::read)};
    if (bytes >= least_span_bytes) return add_span(region, {offset, offset + bytes, mine});
    Shadow& shadow = refine_shadow(region, offset, bytes);
    if (write) shadow.last_write = mine.time;
    for (std::size_t cell = offset >> shadow.cell_bits; cell < (offset + bytes) >> shadow.cell_bits;
         ++cell) {
        AccessRecord* reads = shadow.reads.as<AccessRecord>() + 2 * cell;
        (write ? shadow.writes.as<AccessRecord>()[cell]
               : reads[reads[0].time < sim::order.settled ? 0 : 1]) = mine;
    }
}

sim::Observer* shadow_keeper() {
    return new ShadowKeeper;
}

}  // namespace clinic::checker

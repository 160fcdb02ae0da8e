/// @file
/// Sends each access on its way: to a watcher if it lies inside a region that its maker may use,
/// and to the observers as a stray if not.
#pragma once

#include <array>

#include "simulator/runtime/block.hpp"
#include "simulator/runtime/observer.hpp"

namespace clinic::sim {

/// The addresses that one instruction used last. Nearly always it uses them again, and then one
/// comparison replaces the search.
struct CachedRegion {
    std::uintptr_t code = 0;        ///< The instruction.
    std::uintptr_t base = 0;        ///< The first address.
    std::size_t bytes = 0;          ///< How many.
    Region* region = nullptr;       ///< Null if they need no watching.
    std::uintptr_t quiet_code = 0;  ///< The instruction again, if no watcher wants to see it.
    std::int64_t credit = 0;        ///< Accesses to go until the host's work is counted.
};

/// The region cache: by instruction, and for reads and writes apart.
extern std::array<CachedRegion, 512> region_cache;

/// An instruction's entry in it.
inline CachedRegion& cache_entry_of(std::uintptr_t code, Touch touch) {
    return region_cache[(code / 4 * 2 + (touch == Touch::read ? 0 : 1)) % region_cache.size()];
}

/// Empties it, since the rules have changed: a launch begins or ends, or memory does.
void flush_region_cache();

/// Handles an access that touch() cannot wave through.
void touch_watched(std::uintptr_t address, std::size_t bytes, std::size_t alignment, Touch how,
                   std::uintptr_t code, Manner manner);

/// Whether a read is about to get unwritten_word.
[[gnu::always_inline]] inline bool reads_unwritten(std::uintptr_t address, std::size_t bytes) {
    const auto word_at = [](std::uintptr_t byte) { return *at<std::uint32_t>(byte / 4 * 4); };
    // The last word too, for a wide load that reaches into padding.
    return word_at(address) == unwritten_word ||
           (bytes == 16 && word_at(address + 12) == unwritten_word);
}

/// Handles one access, by the running thread or else the host. The host makes billions too, so
/// what needs no watcher is settled here, with no call.
[[gnu::always_inline]] inline void touch(const volatile void* pointer, std::size_t bytes,
                                         std::size_t alignment, Touch how, void* code,
                                         Manner manner = Manner::plain) {
    const auto address = reinterpret_cast<std::uintptr_t>(pointer);
    if (unwatched_stacks.holds(address)) return;

    CachedRegion& cached = cache_entry_of(address_of(code), how);
    if (cached.quiet_code == address_of(code) && address - cached.base < cached.bytes &&
        address - cached.base + bytes <= cached.bytes && address % alignment == 0 &&
        (how == Touch::write || !reads_unwritten(address, bytes)) && --cached.credit > 0)
        return;
    touch_watched(address, bytes, alignment, how, address_of(code), manner);
}

}  // namespace clinic::sim

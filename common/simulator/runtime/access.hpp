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
struct Route {
    std::uintptr_t code = 0;        ///< The instruction.
    std::uintptr_t base = 0;        ///< The first address.
    std::size_t bytes = 0;          ///< How many.
    Region* region = nullptr;       ///< Null if they need no watching.
    std::uintptr_t quiet_code = 0;  ///< The instruction again, if no watcher wants to see it.
    std::int64_t credit = 0;        ///< Accesses to go until the host's work is counted.
};

/// Recent routes, by instruction, and for reads and writes apart.
extern std::array<Route, 512> routes;

/// Where an instruction's route is kept.
inline Route& route_of(std::uintptr_t code, Touch touch) {
    return routes[(code / 4 * 2 + (touch == Touch::read ? 0 : 1)) % routes.size()];
}

/// Drops all routes, since the rules have changed: a launch begins or ends, or memory does.
void forget_routes();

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
    if (address - unwatched_stacks.base < unwatched_stacks.bytes) return;

    Route& route = route_of(address_of(code), how);
    if (route.quiet_code == address_of(code) && address - route.base < route.bytes &&
        address - route.base + bytes <= route.bytes && address % alignment == 0 &&
        (how == Touch::write || !reads_unwritten(address, bytes)) && --route.credit > 0)
        return;
    touch_watched(address, bytes, alignment, how, address_of(code), manner);
}

}  // namespace clinic::sim

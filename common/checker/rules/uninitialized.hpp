/// @file
/// `uninitialized`: a read of what nothing wrote, or output that nothing wrote copied back.
#pragma once

#include "simulator/runtime/access.hpp"

namespace clinic::checker {

/// Handles a read that is about to get sim::unwritten_word.
void on_unwritten_read(const sim::Access& access);

/// Turns unwritten numbers of this type into zeros, as fresh memory usually is on a GPU.
void zero_unwritten(std::uintptr_t address, std::size_t bytes, std::optional<ElementType> type);

/// The same for a whole region.
inline void zero_unwritten(const sim::Region& region) {
    zero_unwritten(region.base, region.bytes, region.type);
}

/// Sees a thread's access while numbers of one or two bytes may be unwritten in part of a word.
void watch_partial_words(const sim::Access& access);

/// Sees any access, by a thread or by the host.
[[gnu::always_inline]] inline void watch_for_unwritten(const sim::Access& access) {
    if (access.touch == sim::Touch::write || access.touch == sim::Touch::land) return;
    if (sim::reads_unwritten(access.address, access.bytes)) on_unwritten_read(access);
}

}  // namespace clinic::checker

/// @file
/// `uninitialized`: a read of what nothing wrote, or output that nothing wrote copied back.
#pragma once

#include "simulator/runtime/observer.hpp"

namespace clinic::checker {

/// Handles a read that is about to get sim::unwritten_word.
void on_unwritten_read(const sim::Access& access);

/// Sees any access, by a thread or by the host.
[[gnu::always_inline]] inline void watch_for_unwritten(const sim::Access& access) {
    if (access.touch == sim::Touch::write || access.touch == sim::Touch::land) return;
    // The last word too, for a wide load that reaches into padding.
    const auto word_at = [](std::uintptr_t address) {
        return *sim::at<std::uint32_t>(address / 4 * 4);
    };
    if (word_at(access.address) == sim::unwritten_word ||
        (access.bytes == 16 && word_at(access.address + 12) == sim::unwritten_word)) {
        on_unwritten_read(access);
    }
}

}  // namespace clinic::checker

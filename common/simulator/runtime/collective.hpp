/// @file
/// Instructions that the 32 lanes of a warp make together, such as those of the tensor cores. Each
/// lane brings a payload to a rendezvous, and one action runs for them all.
#pragma once

#include <bit>

#include "simulator/runtime/block.hpp"
#include "simulator/runtime/observer.hpp"

namespace clinic::sim {

/// The lanes that have come to a rendezvous, with their payloads.
template <typename Payload>
class Lanes {
public:
    /// Those whose bits are set.
    explicit Lanes(unsigned mask) : mask_(mask) {}

    /// Whether all 32 are there. If not, that has been reported, or a thread is running alone.
    [[nodiscard]] bool whole() const { return mask_ == ~0U; }

    /// Calls `visit(lane, payload)` for each. Meanwhile that lane is the running thread, so that an
    /// access or a fault is its own.
    template <typename Visit>
    void each(Visit visit) const {
        for (unsigned rest = mask_; rest != 0; rest &= rest - 1) {
            const int lane = std::countr_zero(rest);
            visit(lane, *static_cast<Payload*>(act_as_lane(lane)));
        }
        act_as_lane(std::countr_zero(mask_));
    }

private:
    unsigned mask_;
};

/// Waits for the warp, and calls `action(Lanes<Payload>)` once, before any lane goes on.
template <typename Payload, typename Action>
void collective(const Collective& call, Payload& payload, Action action) {
    const unsigned mask = rendezvous(call, &payload);
    if (mask == 0) return;
    if (call.uses_memory) order_own_warp(mask);
    action(Lanes<Payload>(mask));
    if (call.uses_memory) order_own_warp(mask);
}

}  // namespace clinic::sim

/// @file
/// The stores of one block, as a pattern for others. Nearly every block of a product stores as its
/// neighbour does, only further on, and a few of its threads are enough to show that.
#pragma once

#include <optional>
#include <vector>

#include "simulator/runtime/observer.hpp"

namespace clinic::checker {

/// A store to global memory.
struct Store {
    sim::Access access;      ///< Where, and how.
    std::uint32_t rank = 0;  ///< Its thread's Thread::seat.
};

/// All the stores of a block.
class Stencil {
public:
    Stencil() = default;
    /// The stores must be in the order of their ranks.
    explicit Stencil(std::vector<Store> stores);

    /// If another block's `witnesses` made just these stores, and all are the stencil's moved by
    /// one distance, that distance. Nothing if the whole stencil would then leave its buffer.
    [[nodiscard]] std::optional<std::uintptr_t> shift_to(
        const std::vector<Store>& seen, const std::vector<std::uint32_t>& witnesses) const;

    /// Its stores. There are none if they went to several buffers.
    [[nodiscard]] const std::vector<Store>& stores() const { return stores_; }

private:
    std::vector<Store> stores_;
    std::uintptr_t begin_ = UINTPTR_MAX;
    std::uintptr_t end_ = 0;
};

}  // namespace clinic::checker

/// @file
/// What observers hear of the loads and stores of WMMA fragments.
#pragma once

#include <cstdint>
#include <optional>

#include "simulator/runtime/tensor_core.hpp"

namespace clinic::sim {

/// Where a lane takes a fragment to lie in memory. Its lines are its rows, or its columns.
struct Placement {
    std::uintptr_t address = 0;      ///< Its first element.
    unsigned leading_dimension = 0;  ///< The elements from the start of one line to the next.
    bool by_columns = false;         ///< Its lines are columns.

    /// The same in all three.
    bool operator==(const Placement&) const = default;
};

/// One call of `load_matrix_sync` or `store_matrix_sync`, by a warp.
struct FragmentMove {
    /// A lane that passes something else than the running one.
    struct Dissent {
        std::uint32_t thread = 0;  ///< Its Thread::number.
        Placement placement;       ///< What it passes.
    };

    std::uintptr_t code = 0;                  ///< Where it is made.
    bool stores = false;                      ///< It is a store.
    Role role = Role::a;                      ///< What the fragment is for.
    ElementType type = ElementType::float16;  ///< What it holds.
    int rows = 0;                             ///< How many it has.
    int columns = 0;                          ///< Likewise.
    Placement placement;                      ///< What the running lane passes.
    std::optional<Dissent> dissent;           ///< The first lane that disagrees, if any.
    bool is_local = false;                    ///< It lies in a thread's own memory. That faults.
    /// What the card needs the start of each line to be a multiple of, in bytes. It is set only if
    /// some line starts off the boundary that CUDA's rules ask for.
    std::size_t boundary = 0;
    bool faults = false;  ///< For that reason, the launch is about to end.

    /// The name of the function.
    [[nodiscard]] const char* name() const {
        return stores ? "store_matrix_sync" : "load_matrix_sync";
    }
    /// The bytes from the start of one line to the next.
    [[nodiscard]] std::size_t pitch() const {
        return placement.leading_dimension * element_size(type);
    }
};

/// By CUDA's rules, the lines of a fragment start at multiples of this many bytes.
inline constexpr std::size_t fragment_boundary = 16;

}  // namespace clinic::sim

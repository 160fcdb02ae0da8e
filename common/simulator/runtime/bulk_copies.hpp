/// @file
/// TMA's copies between global and shared memory. See asynchronous.hpp for how they are ordered.
#pragma once

#include "simulator/runtime/tensor_map.hpp"

namespace clinic::sim {

/// A copy of one box of a tensor, or of plain bytes.
struct BulkCopy {
    std::uintptr_t code = 0;          ///< Its instruction.
    bool stores = false;              ///< It goes out of shared memory.
    std::optional<ElementType> adds;  ///< A store adds to the numbers that are there.
    std::uintptr_t shared = 0;        ///< Where it lies in shared memory.
    std::size_t bytes = 0;            ///< Its size, as an mbarrier counts it.
    /// For a multicast: it brings another block what an earlier copy has read.
    bool is_echo = false;

    std::uintptr_t far_side = 0;   ///< For plain bytes, their other place. Else the map's address.
    std::optional<TensorMap> map;  ///< Nothing for plain bytes.
    int rank = 0;                  ///< How many coordinates the instruction gives.
    /// Those of the box's first element, dimension 0 first.
    std::array<std::int32_t, TensorMap::most_dimensions> corner{};
};

/// What is wrong with a bulk copy. A GPU faults at all but the last.
enum class BulkFlaw {
    no_map,          ///< The address is not that of a tensor map.
    rank,            ///< The instruction has another rank than the map.
    first_column,    ///< Coordinate 0 does not come to a multiple of 16 bytes.
    negative_store,  ///< A store has a negative coordinate.
    size,            ///< Plain bytes do not come to a multiple of 16.
};

/// Reads the map of a copy whose rank is set, and sets its size. A flaw may end the launch.
void prepare_bulk_copy(BulkCopy& copy);

/// Tells the observers of a prepared copy, and moves its data.
void make_bulk_copy(const BulkCopy& copy);

}  // namespace clinic::sim

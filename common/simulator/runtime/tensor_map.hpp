/// @file
/// What the simulator keeps in the opaque bytes of a `CUtensorMap`.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <cstring>
#include <optional>

#include "simulator/runtime/memory.hpp"

namespace clinic::sim {

/// TMA and wgmma move shared memory in chunks of this many bytes.
inline constexpr std::size_t chunk_bytes = 16;

/// Where a swizzle of this width, in bytes, puts a chunk: its number is XORed with that of its line
/// of 128 bytes, as far as it then stays within the width. A width of one chunk changes nothing.
constexpr std::uintptr_t swizzled(std::uintptr_t address, std::size_t width,
                                  std::size_t first_line = 0) {
    return address ^ ((address / 128 - first_line) * chunk_bytes & (width - 1));
}

/// A tensor in global memory, and the boxes in which TMA moves it. Dimension 0 is the one whose
/// elements are neighbours. Those beyond the rank have a size of 1.
struct TensorMap {
    static constexpr int most_dimensions = 5;                     ///< The highest rank.
    static constexpr std::uint64_t mark = 0xC11C'7E45'0A3A'9E17;  ///< No other data has it.

    std::uintptr_t base = 0;                               ///< The tensor's first element.
    std::uint64_t own_mark = mark;                         ///< It has been encoded.
    std::array<std::uint64_t, most_dimensions> sizes{};    ///< In elements.
    std::array<std::uint64_t, most_dimensions> strides{};  ///< In bytes, the first one too.
    std::uintptr_t code = 0;                               ///< Where it was encoded.
    std::array<std::uint16_t, most_dimensions> box{};      ///< In elements.
    std::array<std::uint8_t, most_dimensions> steps{};     ///< A box takes every so-manyth.
    std::uint8_t rank = 0;                                 ///< The number of dimensions.
    std::uint8_t swizzle = chunk_bytes;                    ///< Its width, for swizzled().
    std::uint8_t type = 0;                                 ///< An ElementType.
    bool rounds_to_tf32 = false;                           ///< A load rounds each float.
    bool fills_with_nan = false;                           ///< Beyond the edges; else with 0.
    std::array<std::uint8_t, 4> unused{};                  ///< Equal maps have equal bytes.

    /// The map that lies at this address, if one does. 128 bytes must be there.
    static std::optional<TensorMap> at_address(std::uintptr_t address) {
        TensorMap map;
        std::memcpy(&map, at(address), sizeof map);
        return map.own_mark == mark ? std::optional(map) : std::nullopt;
    }

    /// The size of an element.
    [[nodiscard]] std::size_t element_bytes() const { return strides[0]; }
    /// How many elements a box takes along a dimension.
    [[nodiscard]] std::size_t count(int dimension) const {
        return (box[dimension] - 1) / steps[dimension] + 1;
    }
    /// How many rows a box has: runs of elements along dimension 0.
    [[nodiscard]] std::size_t rows() const { return count(1) * count(2) * count(3) * count(4); }
    /// The bytes in one of them.
    [[nodiscard]] std::size_t row_bytes() const { return count(0) * element_bytes(); }
    /// The bytes from one to the next, in shared memory.
    [[nodiscard]] std::size_t pitch() const { return std::max<std::size_t>(row_bytes(), swizzle); }
};

static_assert(sizeof(TensorMap) == 128);

}  // namespace clinic::sim

/// @file
/// wgmma: a product by four warps, whose factors they find in shared memory through descriptors.
#pragma once

#include <cstdint>
#include <optional>

namespace clinic::sim {

/// The 64 bits that tell a wgmma where a factor lies. Its lines are A's rows, or B's columns.
struct MatrixDescriptor {
    std::uint64_t bits = 0;  ///< As the program gives them.

    /// The low 18 bits of the first element's shared address.
    [[nodiscard]] std::uint32_t start() const { return bytes_at(0); }
    /// What PTX calls the leading dimension byte offset.
    [[nodiscard]] std::uint32_t leading() const { return bytes_at(16); }
    /// What it calls the stride dimension byte offset.
    [[nodiscard]] std::uint32_t stride() const { return bytes_at(32); }
    /// The line of 128 bytes, out of 8, at which the swizzle's pattern starts.
    [[nodiscard]] std::uint32_t base_offset() const { return bits >> 49 & 7; }
    /// The width of the swizzle, for swizzled().
    [[nodiscard]] std::uint32_t swizzle() const {
        return bits >> 62 == 0 ? 16 : 256 >> (bits >> 62);
    }

    /// Equal when the bits are.
    bool operator==(const MatrixDescriptor&) const = default;

private:
    [[nodiscard]] std::uint32_t bytes_at(int bit) const { return (bits >> bit & 0x3FFF) * 16; }
};

/// What one thread asks of a wgmma.
struct Wgmma {
    std::uintptr_t code = 0;            ///< Where it is.
    std::optional<MatrixDescriptor> a;  ///< Nothing if A is in registers.
    MatrixDescriptor b;                 ///< B is always in shared memory.

    /// Equal when all its members are.
    bool operator==(const Wgmma&) const = default;
};

}  // namespace clinic::sim

/// @file
/// Buffers that have a size and no memory.
#pragma once

#include "checker/arithmetic/numbers.hpp"
#include "matrix/shape.hpp"

namespace clinic::checker {

/// A buffer of floats.
struct SizedBuffer {
    sim::Region region;        ///< Where it would be.
    Numbers numbers{&region};  ///< Its elements.

    /// Has this many.
    explicit SizedBuffer(std::int64_t floats) {
        region.base = 1 << 20;
        region.bytes = floats * sizeof(float);
    }
    SizedBuffer(const SizedBuffer&) = delete;
};

/// The three buffers of a product.
struct ProductBuffers {
    SizedBuffer a;  ///< m×k.
    SizedBuffer b;  ///< k×n.
    SizedBuffer c;  ///< m×n.

    /// Has these sizes.
    explicit ProductBuffers(const Shape& shape)
        : a(shape.m * shape.k), b(shape.k * shape.n), c(shape.m * shape.n) {}
};

}  // namespace clinic::checker

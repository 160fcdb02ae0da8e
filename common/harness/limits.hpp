/// @file
/// Which shapes a lesson and a backend can take.
#pragma once

#include <cstdint>

#include "harness/backend.hpp"
#include "harness/contract.hpp"

namespace clinic {

/// The multiply-adds in a product. A double, because it may be asked of any shape at all.
double multiply_adds(const Shape& shape);

/// Throws BadInput, naming the lesson that lifts the limit, unless the lesson's own sources are
/// meant for this shape.
void require_in_range(const Contract& contract, const Shape& shape);

/// Throws BadInput unless this kind of lesson can run this shape on this backend.
void require_room(const Contract& contract, const Backend& backend, const Shape& shape,
                  ElementType type);

/// The shape itself if the simulator is quick on it. Otherwise a smaller one that ends at the same
/// place within a tile of any size up to 128 that is a power of two.
Shape quick_to_simulate(const Contract& contract, const Shape& shape);

/// A small random shape in the lesson's range.
Shape random_shape(const Contract& contract, std::uint64_t seed);

}  // namespace clinic

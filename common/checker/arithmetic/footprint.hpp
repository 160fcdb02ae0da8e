/// @file
/// Which elements a thread or a block touches, inside its matrices and outside. It is the evidence
/// for why a launch strays, races or leaves cells out.
#pragma once

#include <array>
#include <string>

#include "checker/arithmetic/cells.hpp"
#include "checker/arithmetic/numbers.hpp"
#include "matrix/shape.hpp"
#include "simulator/runtime/launch.hpp"

namespace clinic::checker {

/// The three arrays of a product: the left input, the right input and the output.
using Matrices = std::array<Numbers, 3>;

/// The elements of each of the Matrices that were read, or for the output written.
using Footprint = std::array<Cells, 3>;

/// The footprints of a launch that aims at a product.
class Footprints {
public:
    /// The launch must outlive it.
    Footprints(sim::Launch& of, const Matrices& arrays, const Shape& sizes)
        : launch(of), matrices(arrays), shape(sizes) {}
    virtual ~Footprints() = default;

    sim::Launch& launch;      ///< What is run.
    Matrices matrices;        ///< Its arrays.
    Shape shape;              ///< The sizes that fit those.
    bool by_columns = false;  ///< They are stored by columns, and stand here for b × a by rows.

    /// That of a block. It may lie beyond the grid, which then grows to hold it.
    [[nodiscard]] virtual Footprint of_block(unsigned x, unsigned y) const = 0;
    /// That of the thread in this column and row of the whole grid.
    [[nodiscard]] virtual Footprint of_thread(std::int64_t x, std::int64_t y) const = 0;
    /// The learner's name for one of the matrices.
    [[nodiscard]] virtual std::string name(std::size_t matrix) const = 0;
    /// Whether the launch uses shared memory.
    [[nodiscard]] virtual bool has_tiles() const = 0;
};

}  // namespace clinic::checker

/// @file
/// Which elements a thread or a block touches, inside its matrices and outside. It is the evidence
/// for why a launch strays, races or leaves cells out.
#pragma once

#include <array>
#include <functional>

#include "checker/findings/cells.hpp"
#include "checker/findings/findings.hpp"
#include "checker/shadow/numbers.hpp"
#include "matrix/shape.hpp"

namespace clinic::checker {

/// The three arrays of a product: the left input, the right input and the output.
using Matrices = std::array<Numbers, 3>;

/// The arrays that a launch is given, if they are three whole buffers. `written` is one that it is
/// known to have written beside, or null.
std::optional<Matrices> matrices_of(const sim::Launch& launch,
                                    const sim::Region* written = nullptr);

/// The elements of each of the Matrices that were read, or for the output written.
using Footprint = std::array<Cells, 3>;

/// Runs parts of a launch that aims at a product. It lives only inside a sim::experiment().
struct Footprints {
    sim::Launch& launch;      ///< What is run.
    Matrices matrices;        ///< Its arrays.
    Shape shape;              ///< The sizes that fit those.
    bool by_columns = false;  ///< They are stored by columns, and stand here for b × a by rows.

    /// That of a block. It may lie beyond the grid, which then grows to hold it.
    [[nodiscard]] Footprint of_block(unsigned x, unsigned y) const;
    /// That of the thread in this column and row of the whole grid.
    [[nodiscard]] Footprint of_thread(std::int64_t x, std::int64_t y) const;
    /// The learner's name for one of the matrices.
    [[nodiscard]] std::string name(std::size_t matrix) const;
    /// Whether the launch uses shared memory.
    [[nodiscard]] bool has_tiles() const;
};

/// Asks a question in an experiment. There is no answer for a launch that is not known to aim at a
/// product of these matrices.
std::optional<Explanation> explain_by_footprints(
    sim::Launch& launch, const std::optional<Matrices>& matrices,
    const std::function<std::optional<Explanation>(const Footprints&)>& question);

}  // namespace clinic::checker

/// @file
/// A matrix drawn as a grid of boxes, and shapes made of those boxes.
#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <string_view>
#include <utility>

#include "protocol/trace.hpp"

namespace clinic::view {

/// How many boxes beyond an edge are drawn. Strays from further out are shown in the last.
inline constexpr std::int64_t stray_depth = 3;

/// One direction of a grid. A box holds `step` elements: one, unless the matrix is large.
struct GridAxis {
    std::int64_t elements = 0;  ///< The matrix's size in this direction.
    std::int64_t step = 1;      ///< Elements in a box.
    double origin = 0;          ///< Where box 0 starts.
    double size = 0;            ///< How long a box is.

    /// How many boxes there are.
    [[nodiscard]] std::int64_t boxes() const;
    /// The box that holds an element. That of a stray lies outside the grid.
    [[nodiscard]] std::int64_t box_of(std::int64_t element) const;
    /// Where a box starts; add 0.5 for its middle.
    [[nodiscard]] double at(double box) const { return origin + box * size; }
    /// Where an element starts, even one beyond the end.
    [[nodiscard]] double edge(std::int64_t element) const;
    /// How long all boxes are together.
    [[nodiscard]] double length() const { return static_cast<double>(boxes()) * size; }
    /// Where the last box ends.
    [[nodiscard]] double end() const { return origin + length(); }
};

/// A box's row and column.
using Box = std::pair<std::int64_t, std::int64_t>;

/// Some boxes, each with the number of the group it belongs to.
using BoxGroups = std::map<Box, std::int64_t>;

/// Where a matrix lies in a figure.
struct Grid {
    GridAxis rows;  ///< Downwards.
    GridAxis cols;  ///< To the right.

    /// The box that holds an element.
    [[nodiscard]] Box box_of(const Cell& cell) const;
    /// Every box, as one group.
    [[nodiscard]] BoxGroups all() const;
    /// Whether each box is one element, with room for these words in the style `value`.
    [[nodiscard]] bool holds(std::string_view words) const;

    /// Path data around all boxes, if there are any.
    [[nodiscard]] std::string outline() const;
    /// Path data around the elements from `first` to before `end`, which may lie outside the grid.
    [[nodiscard]] std::string rectangle(const Cell& first, const Cell& end) const;
    /// Path data that fills the region.
    [[nodiscard]] std::string area(const BoxGroups& region) const;
    /// Path data for the border of each group in the region.
    [[nodiscard]] std::string borders(const BoxGroups& region) const;
    /// Path data for the lines between boxes, unless they would crowd them.
    [[nodiscard]] std::string lines() const;
    /// A `text` element in the middle of a box.
    [[nodiscard]] std::string label(const Box& box, std::string_view style,
                                    std::string_view words) const;
};

}  // namespace clinic::view

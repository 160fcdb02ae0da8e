/// @file
/// Puts into words on which shapes a function was right.
#pragma once

#include <functional>
#include <string>
#include <vector>

#include "matrix/shape.hpp"

namespace clinic {

/// What the shapes that passed have in common, and those that failed have not.
struct SizeRule {
    /// "on every shape tried", "only when N equals K", or else "only on 5 of the 40 shapes tried".
    std::string text;
    Shape multiples = {1, 1, 1};  ///< Each size must be a multiple of this.
    Shape largest = {};           ///< Each size must be at most this, unless it is 0.
    Shape least = {};             ///< Each size must be at least this.

    /// Whether a shape is of whole tiles, and within the bounds.
    [[nodiscard]] bool suits_tiles(const Shape& shape) const;
};

/// `free` has the letters of the sizes that were varied, and `name` gives the learner's for each.
/// A pipeline `may_need_a_least` size, to fill its stages.
SizeRule infer_rule(const std::vector<Shape>& passed, const std::vector<Shape>& failed,
                    const std::string& free, bool may_need_a_least,
                    const std::function<std::string(char)>& name);

}  // namespace clinic

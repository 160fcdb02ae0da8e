/// @file
/// Names a set of cells in words.
#pragma once

#include <string>
#include <vector>

namespace clinic {

/// A set of cells as the subject of a sentence.
struct RegionName {
    std::string words;  ///< Such as "the last 2 rows and columns" or "5 of the 12 cells".
    bool plural;        ///< Whether the verb that follows is plural.
};

/// Names the marked cells, of which there is at least one, of a matrix that is `cols` wide.
RegionName name_region(const std::vector<bool>& marked, int cols);

}  // namespace clinic

/// @file
/// Works out what the wrong cells of a result have in common.
#pragma once

#include <string>
#include <vector>

#include "judge/trial_result.hpp"

namespace clinic {

/// In what way a cell is wrong.
enum class Flaw : unsigned char {
    none,        ///< It is right, or was not checked.
    blank,       ///< It holds what it held before the run, or a zero.
    overflowed,  ///< The right value does not fit the element type.
    not_finite,  ///< It is NaN or infinite.
    misplaced,   ///< It holds the right value of another cell.
    cut_short,   ///< It is the sum of only its first terms.
    rounded,     ///< It is off by very little.
    other,       ///< None of those.
};

/// The flaws of a wrong result.
struct Pattern {
    std::vector<Flaw> flaws;  ///< One for each cell, row by row.
    /// Where they are and what they are: "the last 2 rows and columns were never written; every
    /// other cell lacks the last 2 of its 32 terms".
    std::string sentence;
};

/// The pattern of a trial whose c has wrong cells.
Pattern find_pattern(const TrialResult& result);

}  // namespace clinic

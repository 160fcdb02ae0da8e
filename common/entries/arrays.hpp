/// @file
/// The arrays that a function is called on, and what its result says.
#pragma once

#include "entries/attempt.hpp"
#include "matrix/matrix.hpp"

namespace clinic {

/// The three arrays as they lie in memory, each as one row.
struct Arrays {
    Matrix a;  ///< The left input.
    Matrix b;  ///< The right input.
    Matrix c;  ///< What the result holds beforehand.
};

/// Random arrays, the same each time. The inputs are eighths, whose sums no order of adding rounds,
/// even in a half, and no integer holds. What c holds is no such sum, so that a cell that was not
/// written shows.
Arrays arrays_for(const TestSubject& subject, const Task& task);

/// Fills in what an attempt wrote, spoilt and missed, and its convention if it has none.
void compare_cells(const TestSubject& subject, const Arrays& given, const Matrix& result,
                   Attempt& attempt);

}  // namespace clinic

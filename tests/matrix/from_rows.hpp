/// @file
/// Small matrices, written out.
#pragma once

#include <initializer_list>
#include <vector>

#include "matrix/matrix.hpp"

namespace clinic {

/// All rows must be as long as the first.
inline Matrix from_rows(ElementType type, std::initializer_list<std::vector<double>> rows) {
    Matrix matrix(type, static_cast<int>(rows.size()), static_cast<int>(rows.begin()->size()));
    for (int row = 0; row < matrix.rows(); ++row) {
        for (int col = 0; col < matrix.cols(); ++col)
            matrix.set(row, col, rows.begin()[row].at(col));
    }
    return matrix;
}

}  // namespace clinic

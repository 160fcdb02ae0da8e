/// @file
/// Matrices as text, whatever the locale. Hand the text to replace_file().
#pragma once

#include <string>

#include "matrix/matrix.hpp"

namespace clinic {

/// The shortest text that reads back as the same element of this type. A half is written as the
/// float that equals it.
std::string format_element(ElementType type, double value);

/// One row a line, with spaces between the elements, at full precision: the form of `--output`.
std::string format_matrix(const Matrix& matrix);

/// The form of `data.txt`, at full precision: N, the N×N matrix, then the vector.
std::string format_data_txt(const Matrix& matrix, const Matrix& vector);

/// The form of `output.txt`: one element a line, with six decimals and then a space.
std::string format_output_txt(const Matrix& vector);

}  // namespace clinic

#include "matrix/io/write.hpp"

#include <cmath>
#include <limits>

#include "support/format.hpp"

namespace clinic {

std::string format_element(ElementType type, double value) {
    if (std::isnan(value)) return "nan";
    const bool fits_a_float = sum_type_for(type) == ElementType::float32;
    if (fits_a_float && std::abs(value) <= std::numeric_limits<float>::max()) {
        return sformat("{}", static_cast<float>(value));
    }
    return sformat("{}", value);
}

std::string format_matrix(const Matrix& matrix) {
    std::string text;
    for (int row = 0; row < matrix.rows(); ++row) {
        for (int col = 0; col < matrix.cols(); ++col) {
            text += format_element(matrix.type(), matrix.at(row, col));
            text += col + 1 < matrix.cols() ? ' ' : '\n';
        }
    }
    return text;
}

std::string format_data_txt(const Matrix& matrix, const Matrix& vector) {
    const Matrix one_row =
        Matrix::from_bytes(vector.type(), 1, matrix.rows(), std::string(vector.bytes()));
    return sformat("{}\n", matrix.rows()) + format_matrix(matrix) + format_matrix(one_row);
}

std::string format_output_txt(const Matrix& vector) {
    std::string text;
    for (int row = 0; row < vector.rows(); ++row) {
        for (int col = 0; col < vector.cols(); ++col) {
            text += sformat("{:.6f} \n", vector.at(row, col));
        }
    }
    return text;
}

}  // namespace clinic

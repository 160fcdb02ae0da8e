#include "matrix/matrix.hpp"

#include <stdexcept>
#include <utility>

namespace clinic {

Matrix::Matrix(ElementType type, int rows, int cols, double value)
    : type_(type), rows_(rows), cols_(cols) {
    if (rows < 0 || cols < 0) throw std::invalid_argument("a matrix cannot have a negative size");
    bytes_.resize(size() * element_size(type));
    if (value == 0) return;
    for (int row = 0; row < rows; ++row) {
        for (int col = 0; col < cols; ++col) set(row, col, value);
    }
}

Matrix Matrix::from_bytes(ElementType type, int rows, int cols, std::string bytes) {
    Matrix matrix;
    matrix.type_ = type;
    matrix.rows_ = rows;
    matrix.cols_ = cols;
    matrix.bytes_ = std::move(bytes);
    if (rows < 0 || cols < 0 || matrix.bytes_.size() != matrix.size() * element_size(type)) {
        throw std::invalid_argument("the bytes do not fill the matrix");
    }
    return matrix;
}

double Matrix::at(int row, int col) const {
    return load_element(type_, &bytes_[index(row, col) * element_size(type_)]);
}

void Matrix::set(int row, int col, double value) {
    store_element(type_, &bytes_[index(row, col) * element_size(type_)], value);
}

}  // namespace clinic

#include "matrix/compare.hpp"

#include <cmath>
#include <stdexcept>

#include "matrix/io/write.hpp"
#include "support/format.hpp"

namespace clinic {
namespace {

std::string explain_wrong(const Matrix& actual, int row, int col, const Expected* expected) {
    std::string text =
        sformat("cell ({},{}) is {}", row, col, format_element(actual.type(), actual.at(row, col)));
    if (expected == nullptr) return text;
    return sformat("{} but should be {}", text, format_element(actual.type(), expected->value));
}

std::string explain_overflow(ElementType type, int row, int col, const Expected& expected) {
    if (!std::isfinite(expected.value)) {
        return sformat("cell ({},{}) overflows the type {}", row, col, type_name(type));
    }
    return sformat("cell ({},{}) should be {}, but its sum overflows the type {}", row, col,
                   expected.value, type_name(type));
}

}  // namespace

Comparison compare(const Matrix& actual, const Reference& reference) {
    if (actual.rows() != reference.rows() || actual.cols() != reference.cols()) {
        throw std::invalid_argument("the result and the reference differ in shape");
    }
    Comparison result;
    result.rows = actual.rows();
    result.cols = actual.cols();
    result.wrong_cells.reserve(actual.size());
    for (int row = 0; row < result.rows; ++row) {
        for (int col = 0; col < result.cols; ++col) {
            const Expected* expected = reference.find(row, col);
            const double value = actual.at(row, col);
            const bool right =
                expected != nullptr ? expected->accepts(value) : std::isfinite(value);
            result.checked += expected != nullptr ? 1 : 0;
            result.wrong_cells.push_back(!right);
            if (right) continue;
            if (result.wrong++ == 0) result.explanation = explain_wrong(actual, row, col, expected);
            if (expected != nullptr && expected->overflows && result.overflowed++ == 0) {
                result.explanation = explain_overflow(reference.type(), row, col, *expected);
            }
        }
    }
    return result;
}

}  // namespace clinic

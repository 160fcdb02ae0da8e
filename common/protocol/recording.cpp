#include "protocol/recording.hpp"

#include <bit>
#include <cmath>

namespace clinic {
namespace {

/// The labels are the floats from 1024 upwards, one after another; B's are negative. Even 2^24 of
/// them stay below 4096, so no product or sum of products is taken for a label.
constexpr std::uint32_t first_label = std::bit_cast<std::uint32_t>(1024.0F);

}  // namespace

Matrix labelled_input(Holds input, const Shape& shape, ElementType type) {
    const bool is_a = input == Holds::a;
    Matrix matrix(type, static_cast<int>(is_a ? shape.m : shape.k),
                  static_cast<int>(is_a ? shape.k : shape.n));
    std::uint32_t label = first_label;
    for (int row = 0; row < matrix.rows(); ++row) {
        for (int col = 0; col < matrix.cols(); ++col)
            matrix.set(row, col, std::bit_cast<float>(label++) * (is_a ? 1.0 : -1.0));
    }
    return matrix;
}

Moved read_label(double value, const Shape& shape) {
    if (value == 0) return {Holds::zero};
    const bool is_a = value > 0;
    const std::int64_t cols = is_a ? shape.k : shape.n;
    const std::int64_t index =
        std::bit_cast<std::uint32_t>(static_cast<float>(std::abs(value))) - first_label;
    if (index >= (is_a ? shape.m : shape.k) * cols) return {};
    return {is_a ? Holds::a : Holds::b, static_cast<int>(index / cols),
            static_cast<int>(index % cols)};
}

}  // namespace clinic

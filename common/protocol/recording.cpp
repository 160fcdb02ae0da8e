#include "protocol/recording.hpp"

#include <bit>
#include <cmath>

namespace clinic {
namespace {

/// The labels are the floats from 1024 upwards, one after another; B's are negative. Even 2^24 of
/// them stay below 4096, so no product or sum of products is taken for a label.
constexpr std::uint32_t first_label = std::bit_cast<std::uint32_t>(1024.0F);

/// A half is too small for that: its labels are all the numbers above 0, and then they run out.
double label_of(std::uint32_t index, ElementType type) {
    if (type != ElementType::float16) return std::bit_cast<float>(first_label + index);
    return Half::from_bits(std::min<std::uint32_t>(index + 1, Half::infinity_bits));
}

std::uint32_t index_of(double label, ElementType type) {
    if (type == ElementType::float16) return Half(label).bits() - 1;
    return std::bit_cast<std::uint32_t>(static_cast<float>(label)) - first_label;
}

}  // namespace

Matrix labelled_input(Holds input, const Shape& shape, ElementType type) {
    const bool is_a = input == Holds::a;
    Matrix matrix(type, static_cast<int>(is_a ? shape.m : shape.k),
                  static_cast<int>(is_a ? shape.k : shape.n));
    std::uint32_t index = 0;
    for (int row = 0; row < matrix.rows(); ++row) {
        for (int col = 0; col < matrix.cols(); ++col)
            matrix.set(row, col, label_of(index++, type) * (is_a ? 1.0 : -1.0));
    }
    return matrix;
}

Moved read_label(double value, const Shape& shape, ElementType type) {
    if (value == 0) return {Holds::zero};
    const bool is_a = value > 0;
    const std::int64_t cols = is_a ? shape.k : shape.n;
    const std::int64_t index = index_of(std::abs(value), type);
    if (!std::isfinite(value) || index >= (is_a ? shape.m : shape.k) * cols) return {};
    return {is_a ? Holds::a : Holds::b, static_cast<int>(index / cols),
            static_cast<int>(index % cols)};
}

}  // namespace clinic

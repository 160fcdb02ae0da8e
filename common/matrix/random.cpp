#include "matrix/random.hpp"

#include <bit>
#include <concepts>
#include <cstring>

namespace clinic {
namespace {

// A floating-point element keeps a random sign and fraction, and gets the exponent of 0.5.
float random_element(float /*type*/, Random& random) {
    const auto bits = static_cast<std::uint32_t>(random.next());
    return std::bit_cast<float>((bits & 0x807FFFFF) | std::bit_cast<std::uint32_t>(0.5F));
}

double random_element(double /*type*/, Random& random) {
    const std::uint64_t bits = random.next();
    return std::bit_cast<double>((bits & 0x800FFFFFFFFFFFFF) | std::bit_cast<std::uint64_t>(0.5));
}

template <int fraction_bits>
auto random_element(ShortFloat<fraction_bits> /*type*/, Random& random) {
    using T = ShortFloat<fraction_bits>;
    return T::from_bits((random.next() & (0x8000U | ((1U << fraction_bits) - 1))) | T(0.5).bits());
}

template <std::integral T>
T random_element(T /*type*/, Random& random) {
    const int value = random.between(-9, 8);
    return static_cast<T>(value < 0 ? value : value + 1);
}

}  // namespace

Matrix random_matrix(ElementType type, int rows, int cols, Random& random) {
    Matrix matrix(type, rows, cols);
    with_element_type(type, [&](auto element) {
        auto* bytes = static_cast<char*>(matrix.data());
        const std::size_t size = matrix.size();
        for (std::size_t i = 0; i < size; ++i) {
            element = random_element(element, random);
            std::memcpy(bytes + i * sizeof element, &element, sizeof element);
        }
    });
    return matrix;
}

Matrix random_whole_matrix(ElementType type, int rows, int cols, int low, int high,
                           Random& random) {
    Matrix matrix(type, rows, cols);
    for (int row = 0; row < rows; ++row) {
        for (int col = 0; col < cols; ++col) matrix.set(row, col, random.between(low, high));
    }
    return matrix;
}

}  // namespace clinic

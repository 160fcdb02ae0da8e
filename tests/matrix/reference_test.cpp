#include "matrix/reference.hpp"

#include <gtest/gtest.h>

#include <array>
#include <cmath>
#include <limits>

#include "matrix/compare.hpp"
#include "matrix/from_rows.hpp"
#include "matrix/random.hpp"
#include "matrix/summation.hpp"
#include "support/error.hpp"

namespace clinic {
namespace {

using enum ElementType;

constexpr double infinity = std::numeric_limits<double>::infinity();

/// The product as a kernel computes it: in the element type, with the first `terms` terms dealt
/// out to `lanes` sums that are added at the end.
Matrix kernel_product(const Matrix& a, const Matrix& b, int lanes, int terms) {
    Matrix c(a.type(), a.rows(), b.cols());
    with_element_type(a.type(), [&](auto zero) {
        using T = std::conditional_t<std::is_arithmetic_v<decltype(zero)>, decltype(zero), float>;
        for (int cell = 0; cell < c.rows() * c.cols(); ++cell) {
            const int row = cell / c.cols();
            const int col = cell % c.cols();
            T total = 0;
            for (int lane = 0; lane < lanes; ++lane) {
                T sum = 0;
                for (int i = lane; i < terms; i += lanes) {
                    sum += static_cast<T>(a.at(row, i)) * static_cast<T>(b.at(i, col));
                }
                total += sum;
            }
            c.set(row, col, total);
        }
    });
    return c;
}

void expect_any_order_passes(const Matrix& a, const Matrix& b) {
    const Reference reference(a, b);
    for (const int lanes : {1, 2, 32}) {
        EXPECT_EQ(compare(kernel_product(a, b, lanes, a.cols()), reference).explanation, "")
            << type_name(a.type()) << ", k = " << a.cols() << ", " << lanes << " lanes";
    }
}

TEST(Matrix, HoldsElementsAsAKernelSeesThem) {
    const Matrix matrix = from_rows(int32, {{1, 2, 3}, {4, 5, -6}});
    EXPECT_EQ(matrix.bytes().size(), 24U);
    EXPECT_EQ(matrix.bytes()[12], 4);
    EXPECT_EQ(Matrix::from_bytes(int32, 3, 2, std::string(matrix.bytes())).at(2, 1), -6);
    EXPECT_THROW(Matrix::from_bytes(float64, 3, 2, std::string(24, 0)), std::invalid_argument);
    EXPECT_EQ(Matrix(float32, 2, 2, 0.1).at(1, 1), 0.1F);
}

TEST(Random, FollowsThePublishedSequence) {
    Random random(0);
    EXPECT_EQ(random.next(), 0xE220A8397B1DCDAF);
    EXPECT_EQ(random.next(), 0x6E789E6AA1B965F4);
}

TEST(Random, ElementsHaveBothSignsAndStayAwayFromZero) {
    Random random(1);
    for (const ElementType type : {float32, float64, int32}) {
        const Matrix matrix = random_matrix(type, 1, 1000, random);
        int negative = 0;
        for (int col = 0; col < 1000; ++col) {
            const double value = matrix.at(0, col);
            ASSERT_TRUE(std::abs(value) >= 0.5 && std::abs(value) <= (type == int32 ? 9 : 1));
            negative += value < 0 ? 1 : 0;
        }
        EXPECT_NEAR(negative, 500, 60);
    }
}

TEST(Summation, HasTheBoundThatTheManualGives) {
    constexpr double unit = 0x1p-24;
    const Summation floats{float32};
    EXPECT_DOUBLE_EQ(floats.error_bound(64, 10.0), unit * (4 + 4) * 10);
    EXPECT_DOUBLE_EQ(floats.error_bound(64, 10.0, 35.0), unit * (35 + (4 + 4) * 10));
    EXPECT_DOUBLE_EQ(floats.error_bound(64, 10.0, 640.0), unit * (64 + 2) * 10);
    EXPECT_DOUBLE_EQ(floats.error_bound(64, 0.0), 64 * 0x1p-149);
    EXPECT_DOUBLE_EQ((Summation{float32, 2}.error_bound(64, 10.0)), 2 * unit * (4 + 4) * 10);
}

TEST(Reference, MultipliesRectangles) {
    const Matrix a = from_rows(float32, {{1, 2, 3}, {4, 5, 6}});
    const Matrix b = from_rows(float32, {{7, 8}, {9, 10}, {11, 12}});
    EXPECT_EQ(Reference(a, b).values(), from_rows(float64, {{58, 64}, {139, 154}}));
    EXPECT_EQ(reference_cell(a, b, 1, 0).value, 139);
    EXPECT_THROW(Reference(a, a), BadInput);
}

TEST(Reference, SumsInAWiderType) {
    for (const auto& [type, large] : {std::pair{float32, 1e9}, {float64, 1e17}, {int32, 2e9}}) {
        const Matrix a = from_rows(type, {{large, large, 1, -large, -large}});
        EXPECT_EQ(reference_cell(a, Matrix(type, 5, 1, 1), 0, 0).value, 1);
    }
}

TEST(Compare, RightKernelsPassOnRandomShapes) {
    Random random(2);
    for (int round = 0; round < 45; ++round) {
        const ElementType type =
            std::array{ElementType::float32, ElementType::float64, ElementType::int32}[round % 3];
        const int k = random.between(1, 1 << random.between(1, 9));
        const Matrix a = random_matrix(type, random.between(1, 3), k, random);
        expect_any_order_passes(a, random_matrix(type, k, random.between(1, 140), random));
    }
}

TEST(Compare, RightKernelsPassWhenEveryRoundingGoesOneWay) {
    for (const double value : {0.1, 1.0 / 3, 1001.0, 1e-42}) {
        expect_any_order_passes(Matrix(float32, 1, 50'000, value), Matrix(float32, 50'000, 1, 0.7));
    }
}

TEST(Compare, OneMissingTermShowsInEveryCellAtLargeK) {
    constexpr int k = 16384;
    Random random(3);
    for (const ElementType type : {float32, float64, int32}) {
        const Matrix a = random_matrix(type, 3, k, random);
        const Matrix b = random_matrix(type, k, 5, random);
        expect_any_order_passes(a, b);
        EXPECT_EQ(compare(kernel_product(a, b, 1, k - 1), Reference(a, b)).wrong, 15U);
    }
    const Reference ones(Matrix(float32, 1, k, 1), Matrix(float32, k, 1, 1));
    EXPECT_FALSE(compare(Matrix(float32, 1, 1, k - 1), ones).right());
}

TEST(Compare, IntsMustBeExact) {
    const Reference reference(Matrix(int32, 2, 30, 1001), Matrix(int32, 30, 3, 1003));
    Matrix c(int32, 2, 3, 30120090);
    EXPECT_TRUE(compare(c, reference).right());
    c.set(1, 0, 30120091);
    const Comparison comparison = compare(c, reference);
    EXPECT_EQ(comparison.explanation, "cell (1,0) is 30120091 but should be 30120090");
    EXPECT_TRUE(comparison.is_wrong(1, 0));
    EXPECT_FALSE(comparison.is_wrong(0, 1));
}

TEST(Compare, NanAndInfinityNeverPass) {
    for (const double odd : {std::nan(""), infinity, -infinity}) {
        const Matrix plain(float32, 1, 1, 1);
        const Matrix strange(float32, 1, 1, odd);
        EXPECT_FALSE(compare(strange, Reference(plain, plain)).right());
        EXPECT_FALSE(compare(strange, Reference(strange, plain)).right());
        EXPECT_FALSE(compare(plain, Reference(strange, plain)).right());
    }
}

TEST(Compare, AnOverflowIsNamed) {
    const auto square = [](ElementType type, double factor, double result) {
        const Matrix a(type, 1, 1, factor);
        return compare(Matrix(type, 1, 1, result), Reference(a, a));
    };
    EXPECT_EQ(square(int32, 65536, 0).explanation,
              "cell (0,0) should be 4294967296, but its sum overflows the type int");
    EXPECT_EQ(square(float32, 1e30, infinity).overflowed, 1U);
    EXPECT_EQ(square(float64, 1e200, infinity).explanation, "cell (0,0) overflows the type double");
    EXPECT_EQ(square(int32, 46340, 0).overflowed, 0U);
}

TEST(Compare, ASampleHasTheCornersAndSeesNanAnywhere) {
    Random random(4);
    const Matrix a = random_matrix(float32, 2100, 2, random);
    const Matrix b = random_matrix(float32, 2, 2001, random);
    const Reference sample = Reference::sampled(a, b, 5);
    for (const auto& [row, col] : {std::pair{0, 0}, {0, 2000}, {2099, 0}, {2099, 2000}}) {
        ASSERT_NE(sample.find(row, col), nullptr);
        EXPECT_EQ(sample.find(row, col)->value, reference_cell(a, b, row, col).value);
    }
    int col = 0;
    while (sample.find(0, col) != nullptr) ++col;
    Matrix c(float32, 2100, 2001);
    c.set(0, col, std::nan(""));
    const Comparison comparison = compare(c, sample);
    EXPECT_EQ(comparison.checked, 96U * 96U);
    EXPECT_TRUE(comparison.is_wrong(0, col));
    EXPECT_FALSE(comparison.is_wrong(1, col));
}

}  // namespace
}  // namespace clinic

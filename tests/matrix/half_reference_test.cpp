// Matrices of halves: what the reference lets through, and their files.
#include <gtest/gtest.h>

#include <cmath>

#include "matrix/compare.hpp"
#include "matrix/from_rows.hpp"
#include "matrix/io/read.hpp"
#include "matrix/io/write.hpp"
#include "matrix/random.hpp"
#include "support/error.hpp"

namespace clinic {
namespace {

constexpr ElementType halves = ElementType::float16;

/// The product of the first `terms` terms, with `keep` applied to the sum after each.
template <typename Keep>
Matrix summed(const Matrix& a, const Matrix& b, int terms, Keep keep) {
    Matrix c(a.type(), a.rows(), b.cols());
    for (int row = 0; row < c.rows(); ++row) {
        for (int col = 0; col < c.cols(); ++col) {
            double sum = 0;
            for (int i = 0; i < terms; ++i) sum = keep(sum + a.at(row, i) * b.at(i, col));
            c.set(row, col, sum);
        }
    }
    return c;
}

double in_a_float(double sum) {
    return static_cast<float>(sum);
}

double cut_to_a_float(double sum) {
    const auto nearest = static_cast<float>(sum);
    return std::abs(nearest) > std::abs(sum) ? std::nextafter(nearest, 0.0F) : nearest;
}

double in_a_half(double sum) {
    return Half(sum);
}

TEST(HalfReference, TakesAFloatSumRoundedOrCutButNoDroppedTermAndNoHalfSum) {
    Random random(23);
    for (const int k : {3, 17, 53, 701, 4099}) {
        const Matrix a = random_matrix(halves, 7, k, random);
        const Matrix b = random_matrix(halves, k, 9, random);
        const Reference reference(a, b);
        EXPECT_EQ(compare(summed(a, b, k, in_a_float), reference).explanation, "") << k;
        EXPECT_EQ(compare(summed(a, b, k, cut_to_a_float), reference).explanation, "") << k;
        EXPECT_EQ(compare(summed(a, b, k - 1, in_a_float), reference).wrong, 63U) << k;
        EXPECT_FALSE(compare(summed(a, b, k, in_a_half), reference).right()) << k;
    }
}

TEST(HalfReference, AllowsOneRoundingOfTheResultAndNoMore) {
    const auto ones = [](int k) {
        return reference_cell(Matrix(halves, 1, k, 1), Matrix(halves, k, 1, 1), 0, 0);
    };
    EXPECT_EQ(ones(2048).tolerance, 0);
    EXPECT_TRUE(ones(2049).accepts(2048));
    EXPECT_FALSE(ones(2050).accepts(2048));
}

TEST(HalfReference, KnowsThatOnlyTheResultMustFit) {
    const Matrix a = from_rows(halves, {{300, 300}});
    const Reference reference(a, from_rows(halves, {{300, 300}, {-299, 0}}));
    EXPECT_FALSE(reference.find(0, 0)->overflows);
    const Comparison comparison = compare(from_rows(halves, {{300, 65504}}), reference);
    EXPECT_EQ(comparison.wrong, 1U);
    EXPECT_EQ(comparison.explanation,
              "cell (0,1) should be 90000, but its sum overflows the type half");
}

TEST(HalfFiles, AreRoundedAsTheyAreReadAndReadBackExactly) {
    EXPECT_EQ(format_matrix(parse_matrix("0.1 2049 -65519 1e-9", "a.txt", halves)),
              "0.099975586 2048 -65504 0\n");
    EXPECT_THROW(parse_matrix("1 65520", "a.txt", halves), BadInput);
    Random random(1);
    for (const ElementType type : {halves, ElementType::bfloat16}) {
        const Matrix matrix = random_matrix(type, 5, 7, random);
        EXPECT_EQ(parse_matrix(format_matrix(matrix), "a.txt", type), matrix);
    }
}

}  // namespace
}  // namespace clinic

#include <gtest/gtest.h>

#include <algorithm>

#include "checker/arithmetic/draw.hpp"
#include "checker/arithmetic/numbers.hpp"
#include "checker/arithmetic/tolerance.hpp"

namespace clinic::checker {
namespace {

TEST(Tolerance, AllowsAFloatSumItsRoundingButNotALostTerm) {
    constexpr int k = 4096;
    for (std::uint64_t seed = 0; seed < 20; ++seed) {
        TermSum exact;
        float sum = 0;
        for (int i = 0; i < k; ++i) {
            const double term = 0.1 * random_number(seed, i) * random_number(seed + 100, i);
            exact.add(term);
            sum += static_cast<float>(term);
        }
        EXPECT_TRUE(Tolerance{}.accepts(sum, exact, 1, k));
        EXPECT_TRUE(Tolerance{}.accepts(-2 * sum, exact, -2, k));
        EXPECT_FALSE(Tolerance{}.accepts(sum - exact.sum / k, exact, 1, k));
    }
}

TEST(Tolerance, AllowsEqualTermsMoreWhenAskedTo) {
    constexpr int k = 50'000;
    TermSum exact;
    float sum = 0;
    for (int i = 0; i < k; ++i) {
        exact.add(0.1F);
        sum += 0.1F;
    }
    EXPECT_FALSE(Tolerance{}.accepts(sum, exact, 1, k));
    EXPECT_TRUE(Tolerance{}.accepts(sum, exact, 1, k, Roundings::one_way));
}

TEST(Tolerance, LetsIntegersWrapAndHoldsShortOnesExact) {
    EXPECT_TRUE(Tolerance{ElementType::int8}.accepts(300 - 256, {300, 300}, 1, 8));
    EXPECT_FALSE(Tolerance{ElementType::int16}.accepts(1e7 + 1, {1e7, 1e7}, 1, 8));
}

TEST(Tolerance, WidensForAShortFloat) {
    EXPECT_FALSE(Tolerance{}.accepts(3000, {3001, 3001}, 1, 8));
    const Tolerance half{ElementType::float32, ElementType::float16};
    EXPECT_TRUE(half.accepts(3000, {3001, 3001}, 1, 8));
    EXPECT_FALSE(half.accepts(2996, {3001, 3001}, 1, 8));
}

TEST(ShortFloats, AllowForCutFactorsAndForASumThatIsKeptInOne) {
    constexpr ElementType half = ElementType::float16;
    constexpr int k = 256;
    for (const double factor : {0.1, 0.3, 0.7, 1.1}) {
        const double term = rounded_to(half, factor) * rounded_to(half, factor);
        const double exact = k * factor * factor;
        double sum = 0;
        for (int i = 0; i < k; ++i) sum = rounded_to(half, sum + term);
        EXPECT_NEAR(k * term, exact, ShortFloats{half}.error_bound(k, exact));
        EXPECT_NEAR(sum, exact, (ShortFloats{half, half}.error_bound(k, exact)));
    }
    EXPECT_LT(ShortFloats{half}.error_bound(k, k), 1);
    constexpr ElementType bfloat = ElementType::bfloat16;
    EXPECT_LT((ShortFloats{bfloat, bfloat}.error_bound(16, 1)), 0.12);
    EXPECT_EQ(ShortFloats{}.error_bound(k, k), 0);
}

TEST(Tolerance, SeesAShortFloatInLargeSumsWithFewDigits) {
    EXPECT_EQ(Tolerance{}.narrower_type_in({{0, 4100}, {1, 17}}), ElementType::float16);
    EXPECT_EQ(Tolerance{}.narrower_type_in({{0, 131072 + 1024}}), ElementType::bfloat16);
    EXPECT_FALSE(Tolerance{}.narrower_type_in({{0, 4100}, {1, 4101}}));
    EXPECT_FALSE(Tolerance{}.narrower_type_in({{0, 100}}));
    EXPECT_FALSE(Tolerance{ElementType::int32}.narrower_type_in({{0, 4100}}));
}

TEST(Draw, KeepsEveryPartialSumExactInAShortFloat) {
    for (const double room : {256, 2048}) {
        for (const int k : {16, 1000, 20000}) {
            for (const bool may_be_negative : {false, true}) {
                const Draw draw = draw_for_sums(room, k, may_be_negative);
                double sum = 0;
                double peak = 0;
                for (int i = 0; i < k; ++i) {
                    sum += 2 * draw(1, i) * draw(2, i);
                    peak = std::max(peak, std::abs(sum));
                }
                EXPECT_GT(sum, 0) << room << ", " << k;
                EXPECT_LE(peak, room) << k;
            }
        }
    }
}

}  // namespace
}  // namespace clinic::checker

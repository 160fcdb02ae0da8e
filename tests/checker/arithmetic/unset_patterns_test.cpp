#include <gtest/gtest.h>

#include <bit>
#include <limits>

#include "checker/arithmetic/unset_patterns.hpp"

namespace clinic::checker {
namespace {

constexpr auto unset_float = std::bit_cast<float>(0xFEFEFEFE);
constexpr auto unset_double = std::bit_cast<double>(std::uint64_t{0xFEFEFEFEFEFEFEFE});

enum class Likeness { none, suspect, pattern };

template <typename T>
Likeness likeness_of(T value, ElementType type, double unit = 1) {
    sim::Region region;
    region.base = sim::address_of(&value);
    region.bytes = sizeof value;
    if (holds_pattern({&region, type}, 0, unit)) return Likeness::pattern;
    return may_hold_pattern({&region, type}, 0) ? Likeness::suspect : Likeness::none;
}

TEST(UnsetPatterns, ShowThroughARoundFactor) {
    EXPECT_EQ(likeness_of(unset_float + 1000, ElementType::float32), Likeness::pattern);
    EXPECT_EQ(likeness_of(unset_float * 0.25F, ElementType::float32), Likeness::pattern);
    EXPECT_EQ(likeness_of(unset_double * -3, ElementType::float64), Likeness::pattern);
    EXPECT_EQ(likeness_of(unset_float / 1024, ElementType::float32, 1.0 / 1024), Likeness::pattern);
    EXPECT_EQ(likeness_of(0xFFFFFFFF, ElementType::float32), Likeness::pattern);
}

TEST(UnsetPatterns, DifferFromTheHugeNumbersThatProgramsChoose) {
    using Limits = std::numeric_limits<float>;
    for (const float chosen : {-1e38F, Limits::lowest(), Limits::infinity(), Limits::quiet_NaN()})
        EXPECT_EQ(likeness_of(chosen, ElementType::float32), Likeness::suspect) << chosen;
    EXPECT_EQ(likeness_of(1e20F, ElementType::float32), Likeness::none);
}

TEST(UnsetPatterns, AreExactInIntegers) {
    for (const std::uint32_t pattern : {0xFEFEFEFE, 0xAAAAAAAA}) {
        EXPECT_EQ(likeness_of(pattern, ElementType::int32), Likeness::pattern);
        EXPECT_EQ(likeness_of(pattern + 5000, ElementType::int32), Likeness::suspect);
        EXPECT_EQ(likeness_of(pattern - 5000, ElementType::int32), Likeness::suspect);
    }
    EXPECT_EQ(likeness_of(-5000, ElementType::int32), Likeness::none);
}

TEST(UnsetPatterns, MinusOneIsAnIntegerLikeAnyOther) {
    EXPECT_FALSE(is_unset_word(0xFFFFFFFF, ElementType::int32));
    EXPECT_TRUE(is_unset_word(0xFFFFFFFF, ElementType::float32));
    EXPECT_TRUE(is_unset_word(0xAAAAAAAA, ElementType::int32));
    EXPECT_FALSE(is_unset_word(0xAAAAAAAA, ElementType::float32));
}

}  // namespace
}  // namespace clinic::checker

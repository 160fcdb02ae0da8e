#include <gtest/gtest.h>

#include "checker/arithmetic/sizeof_slips.hpp"

namespace clinic::checker {
namespace {

TEST(SizeofSlips, ACountOfElementsFollowsTheirSize) {
    EXPECT_TRUE(counts_elements(100, 400, 4));
    EXPECT_TRUE(counts_elements(100, 200, 2));
    EXPECT_TRUE(counts_elements(100, 400, 0));
    EXPECT_FALSE(counts_elements(100, 400, 8));
    EXPECT_FALSE(counts_elements(100, 100, 1));
}

TEST(SizeofSlips, HalfAnArrayIsOneOnlyForDoublesAndHalves) {
    EXPECT_TRUE(is_sizeof_slip(400, 800, 8));
    EXPECT_TRUE(is_sizeof_slip(100, 200, 2));
    EXPECT_FALSE(is_sizeof_slip(200, 400, 4));
}

TEST(SizeofSlips, OtherSizesAreNone) {
    EXPECT_TRUE(is_sizeof_slip(100, 400, 4));
    EXPECT_TRUE(is_sizeof_slip(100, 800, 8));
    EXPECT_TRUE(is_sizeof_slip(sizeof(void*), 400, 4));
    EXPECT_FALSE(is_sizeof_slip(sizeof(void*), sizeof(void*), 4));
    EXPECT_FALSE(is_sizeof_slip(396, 400, 4));
}

}  // namespace
}  // namespace clinic::checker

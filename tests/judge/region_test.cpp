// The words for a part of a matrix.
#include "judge/region.hpp"

#include <gtest/gtest.h>

#include <functional>
#include <string>
#include <vector>

namespace clinic {
namespace {

std::string region(const std::function<bool(int, int)>& is_marked) {
    std::vector<bool> marked(5 * 7);
    for (int i = 0; i < 5 * 7; ++i) marked[i] = is_marked(i / 7, i % 7);
    return name_region(marked, 7).words;
}

TEST(Region, IsNamedByItsRowsAndColumns) {
    EXPECT_EQ(region([](int, int) { return true; }), "every cell");
    EXPECT_EQ(region([](int row, int) { return row == 4; }), "the last row");
    EXPECT_EQ(region([](int row, int) { return row > 0; }), "every row but the first");
    EXPECT_EQ(region([](int, int col) { return col == 2 || col == 3; }), "columns 2 to 3");
    EXPECT_EQ(region([](int row, int col) { return row > 2 || col > 5; }),
              "the last 2 rows and the last column");
    EXPECT_EQ(region([](int row, int col) { return row == 1 && col == 2; }), "the cell (1, 2)");
    EXPECT_EQ(region([](int row, int col) { return row * 7 + col > 25; }), "the last 9 cells");
    EXPECT_EQ(region([](int row, int col) { return row == 4 && col < 3; }),
              "the first 3 columns of the last row");
    EXPECT_EQ(region([](int row, int col) { return row == col; }), "5 of the 35 cells");
}

}  // namespace
}  // namespace clinic

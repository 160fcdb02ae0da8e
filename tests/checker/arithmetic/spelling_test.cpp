#include <gtest/gtest.h>

#include "simulator/runtime/spelling.hpp"

namespace clinic::sim {
namespace {

TEST(Spelling, BlanksCommentsAndStringsInPlace) {
    EXPECT_EQ(blank_non_code("a /* b\nc */ d // e\nf(\"g\\\"//\") h"),
              "a     \n     d     \nf(       ) h");
    EXPECT_EQ(blank_non_code("a /* b"), "a     ");
}

TEST(Spelling, SplitsArgumentsAndFindsTheirVariables) {
    EXPECT_EQ(split_arguments("a, f(b, c[1, 2]) , {d, e}"),
              (std::vector<std::string>{"a", "f(b, c[1, 2])", "{d, e}"}));
    EXPECT_EQ(variable_in("(void**)&d_a"), "d_a");
    EXPECT_EQ(variable_in("reinterpret_cast<void**>(&m.data)"), "m.data");
}

TEST(Spelling, TellsANameFromAPartOfOne) {
    EXPECT_TRUE(is_whole_name("tile", 0, 4));
    EXPECT_TRUE(is_whole_name("p.rate;", 1, 5));
    EXPECT_FALSE(is_whole_name("a_tile;", 2, 4));
    EXPECT_FALSE(is_whole_name(" tile2", 1, 4));
    EXPECT_EQ(name_before("float* m.data = f();", 14), "m.data");
}

TEST(Spelling, FindsTheArrayFromItsNameOrItsLastBracket) {
    constexpr std::string_view line = "x = tile[y][at[0]];";
    EXPECT_EQ(array_at(line, 5), "tile");
    EXPECT_EQ(array_at(line, 18), "tile");
    EXPECT_EQ(array_at(line, 1), "an array");
}

TEST(Spelling, AStatementEndsAfterItsElse) {
    constexpr std::string_view code = "if (a) { b; } else for (;;) c; d; }";
    EXPECT_EQ(code.substr(end_of_statement(code, 0)), "d; }");
}

}  // namespace
}  // namespace clinic::sim

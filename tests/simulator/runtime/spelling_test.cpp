#include <gtest/gtest.h>

#include "simulator/runtime/spelling.hpp"

namespace clinic::sim {
namespace {

TEST(Spelling, SplitsArgumentsAndFindsTheirVariables) {
    EXPECT_EQ(split_arguments("a, f(b, c[1, 2]) , {d, e}"),
              (std::vector<std::string>{"a", "f(b, c[1, 2])", "{d, e}"}));
    EXPECT_EQ(variable_in("(void**)&d_a"), "d_a");
    EXPECT_EQ(variable_in("reinterpret_cast<void**>(&m.data)"), "m.data");
}

TEST(Spelling, IsNotMisledByLiteralsOrProducts) {
    EXPECT_EQ(split_arguments("'(', \"a, b\", c"),
              (std::vector<std::string>{"'('", "\"a, b\"", "c"}));
    EXPECT_EQ(split_arguments(""), std::vector<std::string>{""});
    EXPECT_EQ(variable_in("(void**)&parts[2 * i]"), "parts[2 * i]");
    EXPECT_EQ(variable_in("(void **) &((*m).data)"), "(*m).data");
}

TEST(Spelling, FindsTheNameThatIsAssigned) {
    EXPECT_EQ(name_before("float* 矩阵 = f();", 14), "矩阵");
    EXPECT_EQ(name_before("rows[i] = f();", 8), "");
    EXPECT_EQ(name_before("float* m.data = f();", 14), "m.data");
}

TEST(Spelling, FindsTheArrayFromItsNameOrItsLastBracket) {
    constexpr std::string_view line = "x = tile[y][at[0]];";
    EXPECT_EQ(array_at(line, 5), "tile");
    EXPECT_EQ(array_at(line, 18), "tile");
    EXPECT_EQ(array_at(line, 1), "an array");
    EXPECT_EQ(array_at(line, 40), "an array");
}

}  // namespace
}  // namespace clinic::sim

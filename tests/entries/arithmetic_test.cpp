// A launch's expressions, and the rule that some shapes follow.
#include <gtest/gtest.h>

#include "entries/expression.hpp"
#include "entries/size_rule.hpp"
#include "support/error.hpp"

namespace clinic {
namespace {

using Values = std::vector<std::int64_t>;

const sim::Constants names = {{"N", "100"}, {"TILE", "(1 << 4)"}, {".x", "32"}, {"LOOP", "LOOP"}};

TEST(Expression, IsWorkedOutAsCWould) {
    EXPECT_EQ(evaluate("(N + TILE - 1) / TILE, N / TILE * 2", names), (Values{7, 12}));
    EXPECT_EQ(evaluate("dim3(ceil(N / 16.0), ceil(N / 16))", names), (Values{7, 6}));
    EXPECT_EQ(evaluate("CEIL_DIV(N, block.x), (int)ceil((float)N / 8)", names), (Values{4, 13}));
    EXPECT_EQ(evaluate("(N) * (2)", names), Values{200});
    EXPECT_EQ(evaluate("32x8", names), (Values{32, 8}));
}

TEST(Expression, ThatIsNoneIsRefused) {
    for (const char* text : {"", "N +", "(N", "N N", "width", "f(N)", "N / 0", "1 - N", "LOOP"})
        EXPECT_THROW(evaluate(text, names), BadInput) << text;
}

/// The rule inferred from all shapes with sides from a list, of which `right` says which pass.
std::string rule_for(const std::function<bool(const Shape&)>& right) {
    std::vector<Shape> passed;
    std::vector<Shape> failed;
    const Values sides = {1, 3, 8, 16, 24, 32, 33, 64};
    for (const std::int64_t m : sides) {
        for (const std::int64_t n : sides) {
            for (const std::int64_t k : sides)
                (right({m, n, k}) ? passed : failed).push_back({m, n, k});
        }
    }
    return infer_rule(passed, failed, "mnk", true, [](char size) { return std::string(1, size); })
        .text;
}

TEST(SizeRule, IsThePlainestThatExplainsEveryFailure) {
    EXPECT_EQ(rule_for([](auto) { return true; }), "on every shape tried");
    EXPECT_EQ(rule_for([](auto s) { return s.n == s.k || s.k == 1; }), "only when n equals k");
    EXPECT_EQ(rule_for([](auto s) { return s.m == s.n && s.n == s.k; }),
              "only when m, n and k are equal");
    EXPECT_EQ(rule_for([](auto s) { return (s.m | s.n | s.k) % 32 == 0; }),
              "only when m, n and k are multiples of 32");
    EXPECT_EQ(rule_for([](auto s) { return s.m % 16 == 0 && s.k % 8 == 0; }),
              "only when m is a multiple of 16 and k is a multiple of 8");
    EXPECT_EQ(rule_for([](auto s) { return s.n <= s.m; }), "only when n is at most m");
    EXPECT_EQ(rule_for([](auto s) { return s.k < 30; }),
              "only when k is small (24 was the largest that worked)");
}

TEST(SizeRule, IsACountIfNothingExplainsThem) {
    EXPECT_EQ(rule_for([](auto s) { return s.k != 16; }), "only on 448 of the 512 shapes tried");
}

}  // namespace
}  // namespace clinic

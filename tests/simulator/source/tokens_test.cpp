#include <gtest/gtest.h>

#include <algorithm>

#include "simulator/source/grammar.hpp"
#include "support/text.hpp"

namespace clinic::sim {
namespace {

TEST(Tokens, LeaveOutCommentsAndKeepLiteralsWhole) {
    constexpr std::string_view text = "a /* b\nc */ '\"' // d\n#define E f\ng(\"\\\"//\") /* h";
    EXPECT_EQ(spell(tokenize(text).code), "a '\"' g(\"\\\"//\")");
    EXPECT_EQ(spell(every_token(text)), "a '\"' define E f g(\"\\\"//\")");
}

TEST(Tokens, OfALineAreThoseThatStartOnIt) {
    constexpr std::string_view text = "a /* b\nc */ d\n\ne";
    const std::vector<Token> code = tokenize(text).code;
    const auto on_line = [&](int line) { return spell(tokens_within(code, line_at(text, line))); };
    EXPECT_EQ(on_line(1), "a");
    EXPECT_EQ(on_line(2), "d");
    EXPECT_EQ(on_line(4), "e");
    for (const int line : {0, 3, 5}) EXPECT_EQ(on_line(line), "") << line;
}

TEST(Statements, EndAfterAllThatTheyGovern) {
    for (const std::string statement :
         {"x = {1, 2};", "{ a; b; }", "if (a) { b; } else for (;;) c;", "if constexpr (a) b;",
          "for (;;) if (a) b; else c;", "do { a; } while (b);", "switch (a) { case 1: b; }",
          "try { a; } catch (A) {} catch (...) {}", "case A::b:", "EACH(i) { a; }",
          "UNROLL for (;;) { a; }", "f = []() { a; };", "f(\";\", [] { a; });"}) {
        const std::string text = statement + " elsewhere; }";
        const std::vector<Token> code = tokenize(text).code;
        EXPECT_EQ(spell(Tokens(code).first(end_of_statement(code, 0))), statement);
    }
}

TEST(Statements, ThatAreCutShortEndWithTheirBlockOrTheText) {
    EXPECT_EQ(end_of_statement(tokenize("MACRO(a) } b;").code, 0), 4U);
    for (const char* text : {"if", "if (a", "if (a) b; else", "do {", "}", "a"}) {
        const std::vector<Token> code = tokenize(text).code;
        EXPECT_EQ(end_of_statement(code, 0), code.size()) << text;
    }
}

TEST(Functions, AreFoundFromWithinTheirInnerBlocks) {
    const auto around_x = [](const char* text) {
        const std::vector<Token> code = tokenize(text).code;
        const Definition found =
            function_around(code, std::ranges::find(code, "x", &Token::text) - code.begin());
        return spell(found.head) + "|" + spell(found.body);
    };
    EXPECT_EQ(around_x("int a; void f() { g([]() {}); for (;;) { { x; } } } void h() {}"),
              "void f()|{ g([]() {}); for (;;) { { x; } } }");
    EXPECT_EQ(around_x("struct S { int f() const noexcept { if (a) { x; } } void g() {} };"),
              "int f() const noexcept|{ if (a) { x; } }");
    EXPECT_EQ(around_x("void f() { auto g = [](int) -> a::b { x; }; }"),
              "auto g = [](int) -> a::b|{ x; }");
    for (const char* text :
         {"x", "void f() {} int x;", "namespace { struct S { int x; }; }", ") { x"})
        EXPECT_EQ(around_x(text), "|") << text;
}

}  // namespace
}  // namespace clinic::sim

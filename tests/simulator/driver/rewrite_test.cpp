#include "simulator/driver/rewrite.hpp"

#include <gtest/gtest.h>

#include <algorithm>
#include <random>

namespace clinic::sim {
namespace {

std::string rewritten(std::string_view source) {
    return Rewriter().rewrite(source, [](const Include& include) {
        return (include.quoted ? "quoted:" : "angled:") + include.name;
    });
}

std::string without_spaces(std::string text) {
    std::erase(text, ' ');
    return text;
}

void expect_rewrite(std::string_view source, const std::string& expected) {
    EXPECT_EQ(without_spaces(rewritten(source)), without_spaces(expected)) << source;
}

void expect_unchanged(std::string_view source) {
    EXPECT_EQ(rewritten(source), source);
}

std::string launch_of(const std::string& kernel) {
    return "::clinic_sim::clinic_launch(CLINIC_KERNEL(" + kernel + "), ";
}

TEST(Rewrite, FindsWhereTheKernelStarts) {
    for (const std::string kernel :
         {"k", "::k", "a::b::k", "k<float>", "k<vector<int>, (3 > 2)>", "A<int>::template k<16>",
          "(k)", "(*pointer)", "table[i + 1]", "table[i][j]", "object.kernel", "p->kernels[0]",
          "choose(n)", "choose<T>(n)", "(big ? k1 : k2)"}) {
        for (const std::string before : {"", "x = 1; ", "if (a < b) ", "else ", "case 1: ", "{ ",
                                         "for (;;) ", "do ", "return "}) {
            expect_rewrite(before + kernel + "<<<g, b>>>(x, y);",
                           before + launch_of(kernel) + "\"x, y\", g, b)(x, y);");
        }
    }
}

TEST(Rewrite, FindsWhereTheConfigurationEnds) {
    for (const std::string configuration :
         {"1, 1", "n >> 4, 1 << 4", "dim3(a >> 1, b), dim3{2, 2}, sizeof(V<V<V<int>>>), s",
          "1, size<int>", "a > b ? a : b, 1'024"}) {
        expect_rewrite("k<<<" + configuration + ">>>();",
                       launch_of("k") + "\"\", " + configuration + ")();");
    }
}

TEST(Rewrite, TakesChevronsAsVisualStudioSpacesThem) {
    expect_rewrite("k << <g, b >> > (x);", launch_of("k") + "\"x\", g, b)(x);");
}

TEST(Rewrite, SpellsTheArgumentsOnOneLine) {
    const std::string text = rewritten("k<<<g,\n b>>>(a, // first\n   f(\"\\n\"),/**/c+1);");
    EXPECT_NE(text.find(R"("a, f(\"\\n\"), c+1")"), std::string::npos) << text;
}

TEST(Rewrite, TakesLaunchesInMacros) {
    expect_rewrite("#define RUN(n, ...) k_##n<<<1, \\\n 2>>>(__VA_ARGS__)",
                   "#define RUN(n, ...) " + launch_of("k_##n") +
                       "CLINIC_ARGUMENT_TEXT(__VA_ARGS__), 1, \\\n 2)(__VA_ARGS__)");
    expect_rewrite("#define RUN(k) (k)<<<1, 2>>>",
                   "#define RUN(k) " + launch_of("(k)") + "CLINIC_ARGUMENT_TEXT(), 1, 2)");
    expect_rewrite("#define ON(g, b) <<<g, b>>>\nk ON(1, 2)(x);",
                   "#define ON(g, b) g, b\n" + launch_of("k") + "\"x\", ON(1, 2))(x);");
}

TEST(Rewrite, LeavesWhatIsNoLaunch) {
    expect_unchanged("friend ostream& operator<<<T>(ostream&, const M<V<V<T>>>(&));");
    expect_unchanged("vector<vector<vector<int>>> v(3);");
    expect_unchanged("// k<<<1, 1>>>(x); \\\n k<<<1, 1>>>(x);");
    expect_unchanged("/* k<<<1, 1>>>(x); */");
    expect_unchanged(R"(puts("\" k<<<1, 1>>>(x);");)");
    expect_unchanged("auto s = R\"x( )\" \n k<<<1, 1>>>(x); )x\";");
    expect_unchanged("k<<<1, 1>>(x);");
}

TEST(Rewrite, IsNotMisledByApostrophes) {
    for (const std::string before : {"n = 1'000; ", "c = '\"'; ", "#if 0\nit's\n#endif\n"})
        expect_rewrite(before + "k<<<1, 2>>>();", before + launch_of("k") + "\"\", 1, 2)();");
}

TEST(Rewrite, BindsDynamicSharedArrays) {
    const std::string bound = " = ::clinic_sim::DynamicShared{\"s\"}";
    const std::string namesake =
        "; extern ::clinic_sim::SharedElement<decltype(s)> clinic_extern_shared_s[]";
    const std::string rewritten = "void k() { float (&s)[]" + bound + namesake + "; }";
    for (const std::string specifiers :
         {"extern __shared__", "__shared__ extern", "extern __shared__ __align__(sizeof(T))",
          "alignas(16) extern __device__ __shared__"}) {
        expect_rewrite("void k() { " + specifiers + " float s[]; }", rewritten);
    }
    expect_rewrite("{ extern volatile __shared__ P<A, B> s[][N + 1]; }",
                   "{ volatile P<A, B> (&s)[][N + 1]" + bound + namesake + "; }");
    expect_rewrite("void f() {} namespace n { extern \"C\" { extern __shared__ int s[]; } }",
                   "void f() {} namespace n { extern \"C\" { static int (&s)[]" + bound + "; } }");
    expect_rewrite("{ extern __shared__ int s[8]; }", "{ __shared__ int s[8]; }");
    expect_rewrite("{ __shared__ alignas(16) int s[8]; }", "{ __shared__ int s[8]; }");
    expect_unchanged("extern int x[]; void k() { __shared__ float s[16]; }");
}

TEST(Rewrite, ReplacesNoinlineOutsideAttributes) {
    expect_rewrite("__noinline__ void f();", "__attribute__((noinline)) void f();");
    expect_unchanged("__attribute__((__noinline__)) void f();");
}

TEST(Rewrite, GivesMainItsType) {
    expect_rewrite("void main(void) { return; } void f() { return; }",
                   "int main(void) { return 0; } void f() { return; }");
    expect_rewrite("int x; main() { x = 1; main(); }", "int x; int main() { x = 1; main(); }");
}

TEST(Rewrite, TellsPtxFromHostAssembly) {
    expect_rewrite(
        R"(asm volatile("mov.u32 %0, %1;" : "=r"(x) : "n"(1) : "memory", "cc");)",
        R"(::clinic_sim::run_ptx(nullptr, "mov.u32 %0, %1;", "=r",)"
        R"(::clinic_sim::ptx_output<'r'>(x), "n", ::clinic_sim::ptx_input<'n'>(1), nullptr);)");
    expect_rewrite(
        "__global__ void k() { if (x) { asm(TEXT); } }",
        "__global__ void k() { if (x) { ::clinic_sim::run_ptx(nullptr, TEXT, nullptr); } }");
    expect_unchanged(R"(asm volatile("" ::: "memory"); asm("rdtsc" : "=a"(low), "=d"(high));)");
    expect_unchanged(
        "#define BOTH(x, y) \"+r\"(x) : \"r\"(y)\n"
        R"(void f() { asm("addl %1, %0;" : BOTH(a, b)); })");
}

TEST(Rewrite, ResolvesIncludes) {
    expect_rewrite("#include \"a b.h\"\n # include<x//y.h> // z\n// #include <no>",
                   "#include quoted:a b.h\n # include angled:x//y.h // z\n// #include <no>");
    expect_rewrite("#define H <a.h>\n#include H", "#define H <a.h>\n#include angled:a.h");
}

TEST(Rewrite, CleansOddSpacesOutsideStrings) {
    EXPECT_EQ(rewritten("int\u00A0a\u200Bb =\u3000f(\"\u00A0\");"), "int ab = f(\"\u00A0\");");
    expect_unchanged("#define A \"矩\" 阵\\\n 1");
}

TEST(Rewrite, NamesLookAlikesOnlyInCode) {
    EXPECT_NE(rewritten("puts(“a”);").find("curly quote (U+201C)"), std::string::npos);
    EXPECT_NE(rewritten("x = 1；").find("type a plain ;"), std::string::npos);
    expect_unchanged("int 行 = f(\"（“\"); // ；");
}

TEST(Rewrite, KeepsTheNumberOfLinesOfAnyText) {
    std::vector<std::string_view> pieces = {"\n#define ", "\n#include ", "\\\n", "\n", " "};
    for (const Token& token : tokenize("k < > ( ) [ ] { } ; , :: ## extern __shared__ asm alignas "
                                       "void main return 1 “ template")
                                  .code)
        pieces.push_back(token.text);
    pieces.insert(pieces.end(), {"<<<", ">>>", "\"", "'", "R\"(", ")\"", "/*", "*/", "//", "\\",
                                 "\"ld.x\"", "s[]", "\xA0", "\x95"});
    std::mt19937 random(1);
    for (int round = 0; round < 20000; ++round) {
        std::string source;
        for (int i = 0; i < round % 30; ++i) source += pieces[random() % pieces.size()];
        const std::string text = rewritten(source);
        ASSERT_EQ(std::count(text.begin(), text.end(), '\n'),
                  std::count(source.begin(), source.end(), '\n'))
            << source;
    }
}

}  // namespace
}  // namespace clinic::sim

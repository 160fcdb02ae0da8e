#include "report/text/trace_text.hpp"

#include <gtest/gtest.h>

#include "has.hpp"
#include "report/sample_traces.hpp"
#include "report/text/columns.hpp"
#include "report/text/style.hpp"
#include "report/trace_facts.hpp"
#include "support/error.hpp"
#include "support/text.hpp"
#include "support/workspace.hpp"

namespace clinic::test {
namespace {

void expect_one_screen(const std::string& text) {
    const std::vector<std::string_view> lines = split_lines(text);
    EXPECT_LE(lines.size(), 45U) << text;
    for (const std::string_view line : lines) EXPECT_LE(text_width(line), 110U) << text;
}

TEST(ParseCell, ReadsRowThenColumn) {
    EXPECT_EQ(parse_cell("12,3").row, 12);
    EXPECT_EQ(parse_cell(" 12, 3").col, 3);
}

TEST(ParseCell, RefusesAnythingElse) {
    for (const char* text :
         {"", "3", "3,", ",3", "-1,2", "1,2,3", "a,b", "1.5,2", "1x2", "99999999999999999999,1"}) {
        EXPECT_THROW(parse_cell(text), BadInput) << text;
    }
}

TEST(TraceText, NamesTheWriterOfEachCell) {
    EXPECT_EQ(trace_text(trace_of({{2, 3, 5}, 2})),
              "matmul, launched at my.cu:31 with 2 blocks of 2×2 threads\n"
              "d_a is 2×5, d_b is 5×3 and d_c is 2×3. 8 threads ran.\n\n"
              "Who wrote each cell of d_c, as blockIdx.x:threadIdx.x,y\n"
              "         col 0  col 1  col 2\n"
              "  row 0  0:0,0  0:1,0  1:0,0\n"
              "  row 1  0:0,1  0:1,1  1:0,1\n\n"
              "Every cell was written by one thread.\n");
}

TEST(TraceText, ShowsCellsThatNoThreadWrote) {
    const std::string text = trace_text(trace_of({{14, 14, 14}, 4, true, true}));
    EXPECT_TRUE(has(text, "No thread wrote 52 of the 196 cells."));
    EXPECT_TRUE(has(text, "row 11  ............--\n  row 12  --------------\n"));
}

TEST(TraceText, ShowsContestedCellsAndStrays) {
    const std::string text = trace_text(contested_trace());
    EXPECT_TRUE(has(text, "row 1  0,1*"));
    EXPECT_TRUE(
        has(text, "d_c[1][0] by thread (2,0,0) of block (0,0,0), and then by thread (0,1,0)"));
    EXPECT_TRUE(has(text, "read 96 elements outside d_a.\nThreads wrote 1 element outside d_c"));
}

TEST(TraceText, SaysThatALaunchWasRefused) {
    EXPECT_TRUE(has(trace_text(refused_trace()), "33×33 threads\nThe device refused this launch"));
    EXPECT_TRUE(has(trace_text(refused_trace(), Cell{1, 1}), "no thread ran"));
}

TEST(TraceText, StaysWithinAScreenWhenLarge) {
    const Trace trace = trace_of({{1024, 1024, 1024}, 10, true, true});
    expect_one_screen(trace_text(trace));
    const std::string cell = trace_text(trace, Cell{256, 512});
    expect_one_screen(cell);
    EXPECT_TRUE(has(cell, "d_a[256][1019]"));
    EXPECT_TRUE(has(cell, "lacks the terms i = 1020 to 1023"));
}

TEST(TraceText, RefusesACellOutsideTheResult) {
    const Trace trace = trace_of({{2, 3, 5}});
    EXPECT_THROW(trace_text(trace, Cell{2, 0}), BadInput);
    EXPECT_THROW(trace_text(trace, Cell{0, 3}), BadInput);
    EXPECT_TRUE(has(trace_text(trace, Cell{1, 2}), "d_c[1][2] = 40"));
}

TEST(TermText, FollowsFactorsThroughTheTiles) {
    const std::string text = trace_text(trace_of({{4, 4, 4}, 2, true}), Cell{3, 2});
    EXPECT_TRUE(has(text,
                    "-- tile step 1\n  d_a[3][2]  (0,1,0)  tile_a[1][0]      4  ×  "
                    "d_b[2][2]  (0,0,0)  tile_b[0][0]      4   48\n"));
    EXPECT_TRUE(has(text, "d_c[3][2] has the right 4 terms."));
}

TEST(TermText, MarksTheFactorsOfAWrongStride) {
    const std::string text = trace_text(trace_of({{4, 4, 6}, 4, false, false, 4}), Cell{1, 0});
    EXPECT_TRUE(has(text, "d_a[0][4] !"));
    EXPECT_TRUE(has(text, "d_a[1][0] !"));
    EXPECT_FALSE(has(text, "[0] !      2\n"));
    EXPECT_TRUE(has(text, "takes the wrong elements in 6 terms"));
}

TEST(TermText, CountsARepeatedTermOnce) {
    Trace trace = trace_of({{1, 1, 3}});
    trace.cells[0].terms[2] = trace.cells[0].terms[1];
    const std::string text = trace_text(trace, Cell{0, 0});
    EXPECT_TRUE(has(text, "adds 1 term again"));
    EXPECT_TRUE(has(text, "lacks the term i = 2"));
}

TEST(TermText, TakesPaddingForNoMistake) {
    Trace trace = trace_of({{1, 1, 3}});
    trace.cells[0].terms.emplace_back().a.via = SharedHop{};
    EXPECT_TRUE(
        has(trace_text(trace, Cell{0, 0}), "has the right 3 terms, plus 1 zero of padding"));
}

TEST(TermText, ShowsDigitsThatTheSumLost) {
    Trace trace = trace_of({{1, 1, 3}});
    trace.cells[0].value += 1;
    EXPECT_TRUE(has(trace_text(trace, Cell{0, 0}), "holds 7, while these terms add up to 6"));
}

TEST(TermText, FindsNothingLackingInASumThatThreadsShare) {
    Trace trace = trace_of({{1, 1, 8}});
    trace.cells[0].terms.resize(2);
    EXPECT_FALSE(has(trace_text(trace, Cell{0, 0}), "lacks"));
}

TEST(Phrases, NameThreeRunsOfLackingTermsAndCountTheRest) {
    view::Review found;
    found.lacking = {0, 3, 4, 5, 8, 10, 11, 20};
    EXPECT_EQ(view::lacking_phrase(found), "lacks the terms i = 0, 3 to 5, 8 and 3 more");
}

TEST(Shell, GetsEveryWordAsOneEvenAnEmptyOne) {
    EXPECT_EQ(quoted_for_shell("my.cu"), "my.cu");
    EXPECT_EQ(quoted_for_shell("it's"), R"('it'\''s')");
    EXPECT_EQ(quoted_for_shell(""), "''");
}

TEST(Columns, BreaksLinesBetweenCharacters) {
    EXPECT_EQ(in_lines("ab ×××××", 3), (std::vector<std::string>{"ab", "×××", "××"}));
    EXPECT_EQ(in_lines("Cell (12, 0) is", 10), (std::vector<std::string>{"Cell", "(12, 0) is"}));
}

}  // namespace
}  // namespace clinic::test

#include "report/figure/figure.hpp"

#include <gtest/gtest.h>

#include <cmath>
#include <regex>
#include <set>

#include "has.hpp"
#include "report/browser.hpp"
#include "report/figure/focus_cell.hpp"
#include "report/figure/grid.hpp"
#include "report/figure/markup.hpp"
#include "report/figure/tiling.hpp"
#include "report/sample_traces.hpp"
#include "support/error.hpp"
#include "support/files.hpp"
#include "support/workspace.hpp"

namespace clinic::test {
namespace {

Figure bug_and_fix(std::int64_t size, unsigned tile) {
    const Shape shape{size, size, size};
    return {"tiles",
            {{"buggy.cu", trace_of({shape, tile, true, true})},
             {"fixed.cu", trace_of({shape, tile, true})}}};
}

std::string svg_of(const Trace& trace) {
    return figure_svg({"title", {{"my.cu", trace}}});
}

TEST(Grid, JoinsBoxesIntoRectangles) {
    const view::Grid grid{{4, 1, 100, 10}, {4, 1, 0, 10}};
    const view::BoxGroups square{{{1, 1}, 0}, {{1, 2}, 0}, {{2, 1}, 0}, {{2, 2}, 0}};
    EXPECT_EQ(grid.area(square), "M10 110H30V130H10z");
    EXPECT_EQ(grid.borders(square), "M10 110H30M10 130H30M10 110V130M30 110V130");
}

TEST(Grid, PutsStraysOutsideEvenWhenTheLastBoxIsNotFull) {
    const view::GridAxis axis{100, 16, 0, 1};
    EXPECT_EQ(axis.box_of(99), 6);
    EXPECT_EQ(axis.box_of(100), 7);
    EXPECT_EQ(axis.box_of(-1), -1);
    EXPECT_EQ(axis.box_of(1'000'000), 6 + view::stray_depth);
}

TEST(FocusCell, IsOneWhoseValueTheBugChanges) {
    Figure figure{"",
                  {{"", trace_of({{4, 4, 6}, 4, false, false, 5})}, {"", trace_of({{4, 4, 6}})}}};
    for (CellTrace& cell : figure.panels[1].trace.cells) {
        if (cell.cell.row != 3)
            cell.value = figure.panels[0].trace.cells[cell.cell.row * 4 + cell.cell.col].value;
    }
    for (const Panel& panel : figure.panels) {
        EXPECT_EQ(view::focus_cell(figure, panel.trace)->cell.row, 3);
    }
    figure.cell = Cell{0, 2};
    EXPECT_EQ(view::focus_cell(figure, figure.panels[0].trace)->cell.col, 2);
}

/// The styles that a picture uses, apart from those of its words and its empty grids.
std::set<std::string> marks_of(const std::string& svg) {
    const std::regex mark("<path class=\"(\\w+)");
    std::set<std::string> marks(std::sregex_token_iterator(svg.begin(), svg.end(), mark, 1), {});
    for (const char* plain : {"hatch", "lines", "frame", "tiles", "paper"}) marks.erase(plain);
    return marks;
}

using Marks = std::set<std::string>;

TEST(Svg, HasOnlyTheMarksOfWhatWentWrong) {
    const auto marks = [](const Trace& trace) { return marks_of(svg_of(trace)); };
    EXPECT_EQ(marks(trace_of({{4, 4, 4}})), Marks{"term"});
    EXPECT_EQ(marks(trace_of({{8, 8, 16}, 4, true})), (Marks{"term", "tile"}));
    EXPECT_EQ(marks(trace_of({{32, 32, 32}, 10, true, true})),
              (Marks{"term", "tile", "written", "blocks", "unwritten"}));
    EXPECT_EQ(marks(trace_of({{8, 8, 16}, 8, true, false, 8})),
              (Marks{"term", "foreign", "lacking"}));
    EXPECT_EQ(marks(contested_trace()), (Marks{"written", "contested", "stray"}));
    EXPECT_EQ(marks(refused_trace()), Marks{"unwritten"});
}

TEST(Svg, MarksNoReadOfALaunchWithNoError) {
    Trace trace = trace_of({{8, 8, 16}, 8, false, false, 8});
    trace.suspect = false;
    EXPECT_EQ(marks_of(svg_of(trace)), Marks{"term"});
}

TEST(Svg, TakesStorageByColumnsForNoMistakeUnlessAFindingDoes) {
    Trace trace = trace_of({{4, 4, 4}});
    for (CellTrace& cell : trace.cells) {
        for (Term& term : cell.terms)
            term.a.element = Cell{term.b.element.value_or(Cell{}).row, cell.cell.row};
    }
    EXPECT_EQ(marks_of(svg_of(trace)), Marks{"term"});
    trace.blamed = Cell{1, 0};
    EXPECT_TRUE(marks_of(svg_of(trace)).contains("foreign"));
}

TEST(Svg, MarksNoTermsThatDoNotMakeTheirCell) {
    Trace trace = trace_of({{8, 8, 16}, 8, false, false, 8});
    for (CellTrace& cell : trace.cells) cell.value = std::nan("");
    EXPECT_EQ(marks_of(svg_of(trace)), Marks{"term"});
}

TEST(Svg, CountsAThreadThatWroteOutsideAsNoIdleOne) {
    Trace trace = contested_trace();
    EXPECT_TRUE(has(svg_of(trace), "247 threads wrote no cell"));
    trace.stray_writers = {{{}, {0, 4, 0}}, {{}, {1, 4, 0}}};
    EXPECT_TRUE(has(svg_of(trace), "245 threads wrote no cell"));
}

TEST(Svg, DrawsPaddingAndOverhang) {
    Trace trace = trace_of({{6, 6, 6}, 4, true});
    const Factor zero{{}, 0, 14, SharedHop{}};
    for (CellTrace& cell : trace.cells) cell.terms.resize(8, {zero, zero, 1});
    EXPECT_EQ(marks_of(svg_of(trace)), (Marks{"term", "tile", "padding", "written", "blocks"}));
    EXPECT_EQ(view::lattice_of(trace).value_or(view::Lattice{}).reach.col, 8);
}

TEST(Svg, ShowsTheCellOfTheFinding) {
    Trace trace = trace_of({{4, 3, 8}, 4, false, false, 4});
    trace.blamed = Cell{3, 0};
    EXPECT_TRUE(has(svg_of(trace), "d_c[3][0] has"));
}

TEST(Svg, SetsAValueBesideTheSumOfItsTerms) {
    Trace trace = trace_of({{1, 1, 300}});
    trace.cells[0].value += 14;
    EXPECT_TRUE(has(svg_of(trace), ">600</text>"));
    EXPECT_TRUE(has(svg_of(trace), ">614</text>"));
}

TEST(Svg, MarksAnInputThatTheFileLacks) {
    Panel panel{"", trace_of({{2, 1, 2}})};
    panel.trouble = true;
    panel.file = {1, 1, 2, 2, 2, 2};
    EXPECT_FALSE(has(figure_svg({"", {panel}}), "class=\"missed\""));
    panel.file.pop_back();
    EXPECT_TRUE(has(figure_svg({"", {panel}}), "class=\"missed\" d=\"M200 "));
}

TEST(Svg, FitsAPhoneWithTwoPanels) {
    EXPECT_TRUE(has(figure_svg(bug_and_fix(32, 10)), "viewBox=\"0 0 336 "));
}

TEST(Svg, IsSmallAndFiniteAtEveryShape) {
    for (const Shape shape : {Shape{1, 1, 1}, Shape{64, 64, 64}, Shape{500, 1, 500},
                              Shape{1, 300, 2}, Shape{3, 2, 5000}, Shape{1024, 1024, 1024}}) {
        const Trace trace = trace_of({shape, 16, true});
        const std::string svg = figure_svg({"", {{"one", trace}, {"other", trace}}});
        EXPECT_LT(svg.size(), 40'000U);
        for (const char* trouble : {"nan", "inf", "M-"}) EXPECT_FALSE(has(svg, trouble));
    }
    EXPECT_TRUE(has(svg_of(Trace{}), "no launch"));
}

TEST(Svg, JoinsPrintedValuesToTheirElements) {
    Panel panel{"", trace_of({{1, 2, 1}})};
    panel.printed = {3, 99};
    const std::string svg = figure_svg({"", {panel}});
    EXPECT_TRUE(has(svg, "class=\"link\" d=\"M60 "));
    EXPECT_TRUE(has(svg, "class=\"missed\""));
}

TEST(Svg, DrawsTheMeasuredTimeToScale) {
    Panel panel{"", trace_of({{1, 1, 1}})};
    panel.timed_share = 0.5;
    const std::string svg = figure_svg({"", {panel}});
    EXPECT_TRUE(has(svg, "H316V"));
    EXPECT_TRUE(has(svg, "H158V"));
}

TEST(Figure, KeepsNamesAsText) {
    const std::string name = "<b>&\"</script>@data@";
    Trace trace = trace_of({{2, 2, 2}, 2, true});
    trace.kernel = trace.a.name = trace.b.name = trace.c.name = name;
    trace.cells[0].terms[0].a.via = SharedHop{name, {}, 1};
    const Figure figure{name, {{name, trace, name}}};
    EXPECT_FALSE(has(figure_svg(figure), "<b>"));
    EXPECT_FALSE(has(figure_html(figure), "<b>"));
    EXPECT_TRUE(has(figure_html(figure), "<h1>&lt;b&gt;&amp;&quot;&lt;/script&gt;@data@</h1>"));
    EXPECT_EQ(view::escaped("矩阵\xBE\xD8\x01"), "矩阵\uFFFD\uFFFD\uFFFD");
}

TEST(Figure, IsWrittenInTheFormThatItsNameAsksFor) {
    const TemporaryDirectory folder;
    const Figure figure = bug_and_fix(6, 4);
    write_figure(folder.path() / "a.SVG", figure);
    write_figure(folder.path() / "a.html", figure);
    EXPECT_EQ(read_file(folder.path() / "a.SVG"), figure_svg(figure));
    EXPECT_EQ(read_file(folder.path() / "a.html"), figure_html(figure));
    EXPECT_THROW(write_figure(folder.path() / "a.png", figure), BadInput);
    EXPECT_THROW(check_figure_path("svg"), BadInput);
    EXPECT_FALSE(std::filesystem::exists(folder.path() / "a.png"));
}

TEST(Page, FollowsTheMouseAndTheKeyboardInABrowser) {
    Figure figure = bug_and_fix(10, 4);
    figure.panels[1].label = "<i>fixed</i>";
    figure.panels[1].trace.cells[0].value = std::nan("");
    const auto page =
        rendered(figure_html(figure) + "<script>" + read_file(PAGE_PROBE) + "</script>");
    if (!page) GTEST_SKIP() << "chromium is not installed";
    const std::string notes = page->substr(page->find("<body>") + 1);
    EXPECT_TRUE(has(notes,
                    "pointed: d_c[5][2] = 192, written by thread (2,1,0) of block (0,1,0)."
                    "It has 8 terms. It lacks the terms i = 8 to 9.\n"));
    EXPECT_TRUE(has(notes, "terms: 5,0 1×8\nlacking: 5,8 1×2\n"));
    EXPECT_TRUE(has(notes, "moved: d_c[4][3] = 200"));
    EXPECT_TRUE(has(
        notes,
        "stepped: tile step 1, tile 4,4 4×4, 4d_a[4][4] = 5in tile_a[0][0], by thread (0,0,0)"));
    EXPECT_TRUE(has(notes, "held: No thread wrote d_c[9][9].\n"));
    EXPECT_TRUE(has(notes, "switched: d_c[9][9] = 1100"));
    EXPECT_TRUE(has(notes, "label: &lt;i&gt;fixed&lt;/i&gt;\n"));
    EXPECT_TRUE(has(notes, "fits a phone: true\n"));
}

}  // namespace
}  // namespace clinic::test

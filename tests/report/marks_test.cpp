// Real traces of a kernel whose order of terms is known, and with it which reads are wrong.
#include <gtest/gtest.h>

#include <cstdlib>
#include <regex>
#include <set>

#include "course/catalogue.hpp"
#include "course/examples.hpp"
#include "judge/judge.hpp"
#include "matrix/random.hpp"
#include "report/browser.hpp"
#include "report/figure/figure.hpp"
#include "report/figure/topic.hpp"
#include "report/trace_facts.hpp"
#include "support/format.hpp"

namespace clinic::test {
namespace {

// As in tiled.cu.
constexpr int tile = 4;
constexpr int tiles_backward = 1;
constexpr int skewed = 2;
constexpr int orders = 3;
constexpr int bugs = 7;

struct Case {
    int order;
    int bug;
    Panel panel;
};

/// Whether a term's factor is not the element that the kernel means to take there.
bool is_wrong(const Case& run, const CellTrace& cell, std::size_t place,
              const view::FactorSide& side) {
    const auto step = static_cast<std::int64_t>(place) / tile;
    const auto turn = static_cast<std::int64_t>(place) % tile;
    const std::int64_t start =
        run.order == tiles_backward ? run.panel.trace.a.cols - tile - step * tile : step * tile;
    const Cell due = side.element(
        cell.cell, start + (run.order == skewed ? (turn + cell.cell.col) % tile : turn));
    const std::optional<Cell>& element = (cell.terms[place].*side.factor).element;
    return !element || element->row != due.row || element->col != due.col;
}

struct Rectangle {
    double left, top, right, bottom;
};

std::vector<Rectangle> rectangles_of(const std::string& svg, const std::string& style) {
    const std::regex path("<path class=\"" + style + "\" d=\"([^\"]*)");
    static const std::regex one(R"(M([\d.]+) ([\d.]+)H([\d.]+)V([\d.]+))");
    std::vector<Rectangle> all;
    for (std::sregex_iterator found(svg.begin(), svg.end(), path), end; found != end; ++found) {
        const std::string data = (*found)[1];
        for (std::sregex_iterator r(data.begin(), data.end(), one); r != end; ++r) {
            all.push_back(
                {std::stod((*r)[1]), std::stod((*r)[2]), std::stod((*r)[3]), std::stod((*r)[4])});
        }
    }
    return all;
}

/// The boxes of a frame, counted row by row, that lie in one of the marks.
std::set<std::int64_t> marked(const std::vector<Rectangle>& marks, const Rectangle& frame,
                              const Cell& size) {
    const auto middle = [](double from, double to, std::int64_t box, std::int64_t boxes) {
        return from + (to - from) * (static_cast<double>(box) + 0.5) / static_cast<double>(boxes);
    };
    std::set<std::int64_t> boxes;
    for (std::int64_t i = 0; i < size.row * size.col; ++i) {
        const double x = middle(frame.left, frame.right, i % size.col, size.col);
        const double y = middle(frame.top, frame.bottom, i / size.col, size.row);
        for (const Rectangle& mark : marks) {
            if (mark.left < x && x < mark.right && mark.top < y && y < mark.bottom) boxes.insert(i);
        }
    }
    return boxes;
}

void expect_picture_marks_wrong_reads(const Case& run, const CellTrace& cell) {
    const Trace& trace = run.panel.trace;
    const Figure figure{"", {run.panel}, cell.cell};
    const bool by_steps = view::topic_of(figure) == view::Topic::steps;
    const std::string svg = figure_svg(figure);
    for (const view::FactorSide& side : view::sides) {
        const TracedMatrix& matrix = side.is_a() ? trace.a : trace.b;
        const Cell size = by_steps ? Cell{cell.terms.back().step + 1, trace.a.cols}
                                   : Cell{matrix.rows, matrix.cols};
        std::set<std::int64_t> wrong;
        for (std::size_t i = 0; i < cell.terms.size(); ++i) {
            const std::optional<Cell>& at = (cell.terms[i].*side.factor).element;
            if (!at || !is_wrong(run, cell, i, side)) continue;
            wrong.insert(by_steps ? cell.terms[i].step * size.col + (*at).*side.k
                                  : at->row * size.col + at->col);
        }
        const Rectangle frame = rectangles_of(svg, "frame").at(side.is_a() ? 0 : 1);
        EXPECT_EQ(marked(rectangles_of(svg, "foreign"), frame, size), wrong);
    }
}

/// What marks_probe.js should write for a cell.
std::string expected_notes(const Case& run, const CellTrace& cell) {
    const Trace& trace = run.panel.trace;
    std::string notes;
    for (std::size_t step = 0; step < cell.terms.size() / tile; ++step) {
        notes += sformat("{} {},{} step {}: ", run.panel.label, cell.cell.row, cell.cell.col, step);
        int listed = 0;
        for (const view::FactorSide& side : view::sides) {
            std::set<std::int64_t> wrong;
            for (std::size_t i = step * tile; i < (step + 1) * tile; ++i) {
                if (!is_wrong(run, cell, i, side)) continue;
                ++listed;
                if (const auto& at = (cell.terms[i].*side.factor).element)
                    wrong.insert(at->row * (side.is_a() ? trace.a : trace.b).cols + at->col);
            }
            notes += side.is_a() ? "a " : "b ";
            for (const std::int64_t i : wrong) notes += sformat("{} ", i);
        }
        notes += sformat("listed {}\n", listed);
    }
    return notes;
}

std::vector<Case> trace_every_case(const Shape& shape) {
    const Lesson& lesson = find_lesson("07");
    const Judge judge(find_variant(lesson, TEST_DIR "/tiled.cu"), {});
    const Problem problem = make_problem(lesson, random_trial(shape.m, shape.n, shape.k), 7);
    std::vector<Case> cases;
    for (int order = 0; order < orders; ++order) {
        for (int bug = 0; bug < bugs; ++bug) {
            setenv("ORDER", std::to_string(order).c_str(), 1);
            setenv("BUG", std::to_string(bug).c_str(), 1);
            cases.push_back({order,
                             bug,
                             {sformat("order{}bug{}", order, bug),
                              judge.trace(problem, {{}, true}).value_or(Trace{})}});
        }
    }
    return cases;
}

TEST(Marks, AreOnTheWrongReadsAndOnNoOthers) {
    Random random(7);
    const Shape shape{tile * random.between(2, 3), tile * random.between(2, 3),
                      tile * random.between(3, 5)};
    std::vector<std::size_t> visited;
    std::string cells;
    for (int i = 0; i < 4; ++i) {
        const std::int64_t cell = random.between(0, shape.m * shape.n - 1);
        visited.push_back(static_cast<std::size_t>(cell));
        cells += sformat("[{},{}],", cell / shape.n, cell % shape.n);
    }

    Figure all;
    std::string expected;
    for (const Case& run : trace_every_case(shape)) {
        SCOPED_TRACE(run.panel.label);
        const Trace& trace = run.panel.trace;
        ASSERT_EQ(std::ssize(trace.cells), shape.m * shape.n);
        int wrong = 0;
        int misjudged = 0;
        for (const CellTrace& cell : trace.cells) {
            const view::Review review = view::review(trace, cell);
            for (std::size_t i = 0; i < cell.terms.size(); ++i) {
                for (const view::FactorSide& side : view::sides) {
                    wrong += is_wrong(run, cell, i, side) ? 1 : 0;
                    misjudged += is_wrong(run, cell, i, side) != review.misfits[i].*side.misfit;
                }
            }
        }
        EXPECT_EQ(misjudged, 0) << "of " << wrong;
        // The last bug only leaves terms out.
        EXPECT_EQ(wrong > 0, run.bug != 0 && run.bug != bugs - 1);
        for (const std::size_t cell : visited) {
            expect_picture_marks_wrong_reads(run, trace.cells[cell]);
            expected += expected_notes(run, trace.cells[cell]);
        }
        all.panels.push_back(run.panel);
    }
    EXPECT_EQ(all.panels[0].trace.cells[shape.n].terms[2].a.via.value_or(SharedHop{}).slot,
              "tile_a[1][2]");

    const auto page = rendered(
        figure_html(all) +
        sformat(
            "<script>const probe = {{m: {}, n: {}, k: {}, steps: {}, cells: [{}]}};\n{}</script>",
            shape.m, shape.n, shape.k, shape.k / tile, cells,
            read_file(TEST_DIR "/marks_probe.js")));
    if (!page) GTEST_SKIP() << "chromium is not installed";
    const std::size_t start = page->find("<body>\n") + 7;
    EXPECT_EQ(page->substr(start, page->find("</body>", start) - start), expected);
}

}  // namespace
}  // namespace clinic::test

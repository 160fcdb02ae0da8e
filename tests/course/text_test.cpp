// The words and pictures for wrong results.
#include <algorithm>
#include <cmath>
#include <functional>

#include "course/examples.hpp"
#include "course/fixtures.hpp"
#include "course/matrix_text.hpp"
#include "judge/flaws.hpp"
#include "matrix/random.hpp"
#include "support/text.hpp"

namespace clinic {
namespace {

/// The trial of a program whose c has these cells.
TrialResult result_with(const Trial& trial,
                        const std::function<double(const Problem&, int, int)>& cell) {
    TrialResult result;
    result.problem = make_problem(find_lesson("03"), trial, story_seed);
    Matrix c(ElementType::float32, trial.shape.m, trial.shape.n);
    for (int row = 0; row < c.rows(); ++row) {
        for (int col = 0; col < c.cols(); ++col) {
            c.set(row, col, cell(result.problem, row, col));
        }
    }
    result.comparison = compare(c, *result.problem.reference);
    result.c = c;
    result.simulation.launch_count = 1;
    return result;
}

double right(const Problem& problem, int row, int col) {
    return problem.reference->find(row, col)->value;
}

TEST(Pattern, IsWorkedOutFromTheNumbers) {
    const auto sentence = [](const std::function<double(const Problem&, int, int)>& cell) {
        return find_pattern(result_with(random_trial(6, 6, 9), cell)).sentence;
    };
    EXPECT_EQ(sentence([](const Problem& problem, int row, int col) {
                  return right(problem, row, col) - problem.a->at(row, 8) * problem.b->at(8, col);
              }),
              "every cell lacks the last of its 9 terms");
    EXPECT_EQ(
        sentence([](const Problem& problem, int row, int col) {
            return row == 5 ? 0 : right(problem, row + 1, col);
        }),
        "the last row is 0; every other cell holds the value that belongs 6 cells further on");
    EXPECT_EQ(sentence([](const Problem& problem, int row, int col) {
                  return right(problem, row, col) + (col == 0 ? 100 : 0);
              }),
              "the first column is wrong");
    EXPECT_EQ(sentence([](const Problem&, int row, int) { return row == 0 ? std::nan("") : 0; }),
              "every cell is 0 or NaN");
}

TEST(Repeating, IsOfferedOnlyForATrialThatOptionsCanSetUp) {
    const auto text_for = [](int multiprocessors) {
        Trial trial = random_trial(2, 3, 4);
        trial.multiprocessors = multiprocessors;
        TrialResult failure = result_with(trial, [](const Problem&, int, int) { return 0.0; });
        failure.fault = Fault::wrong_result;
        const Variant own = {find_lesson("18"), "", "my.cu"};
        return source_result_text({own, {result_with(trial, right), failure}}, Backend{}, false);
    };
    EXPECT_TRUE(has(text_for(Trial{}.multiprocessors), "--variant my.cu --size 2x3x4 --seed 1"));
    EXPECT_FALSE(has(text_for(1), "To repeat it"));
}

TEST(Picture, MarksASmallResultAndMapsALargeOne) {
    const auto last_row_zero = [](const Problem& problem, int row, int col) {
        return row + 1 == problem.trial.shape.m ? 0 : right(problem, row, col);
    };
    const std::string small = picture_of_wrong_result(result_with(forum_b(), last_row_zero), false);
    EXPECT_TRUE(has(small, "0* 0* 0*"));
    EXPECT_EQ(std::count(small.begin(), small.end(), '*'), 4);

    const TrialResult large = result_with(random_trial(300, 200, 3), last_row_zero);
    const std::string map = picture_of_wrong_result(large, false);
    EXPECT_TRUE(has(map, "rows 0-298    " + std::string(64, '.')));
    EXPECT_TRUE(has(map, "row 299       " + std::string(64, '0')));
    EXPECT_TRUE(has(picture_of_wrong_result(large, true), "\033[31m"));
}

}  // namespace
}  // namespace clinic

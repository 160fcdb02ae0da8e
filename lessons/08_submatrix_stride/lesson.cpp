#include "course/examples.hpp"

namespace clinic {

Lesson lesson_08_submatrix_stride() {
    const Trial forum = {.label = "ones with an edge of zeros",
                         .shape = {8, 8, 16},
                         .a = [](int row, int /*col*/) { return row < 7 ? 1.0 : 0.0; },
                         .b = [](int /*row*/, int col) { return col < 7 ? 1.0 : 0.0; }};
    return {
        .title = "Width is not stride",
        .range = {.multiple = 8, .lifted_by = lesson_on::tile_bounds},
        .question =
            "\"The last row should be zeros,\" a beginner wrote on a forum. Their matrix a has "
            "seven rows of ones and a row of zeros, and b is the transpose of a. Each tile is a "
            "view: a pointer into the whole matrix, with a size of its own.",
        .scenes =
            {{"buggy", forum, "As posted:"},
             {"half_fixed", forum,
              "There are two mistakes. half_fixed.cu mends one of them, the stride of matrix a:"}},
        .explanation =
            "A view's width is how many columns it has. Its stride is how far apart its rows lie "
            "in memory, which is the width of the whole matrix. Here a's stride is set to 8 though "
            "its rows are 16 long, and get and set step by the view's width, also 8. Either "
            "mistake sends \"row 7\" to the middle of a, where there are only ones.",
        .moral =
            "When a change that you know is right makes no difference, keep it and look for a "
            "second bug.",
        .trials = {forum, random_trial(16, 24, 40), random_trial(24, 8, 16), random_trial(8, 8, 8)},
        .task = "Make multiply right when m, n and k are multiples of 8. Keep the shared tiles.",
        .goal = through_tiles({40, 56, 24}),
        .hints = {"There are two mistakes, and mending only one changes little. Both are about the "
                  "distance between rows.",
                  "A view is 8 wide, and lies in a matrix that is 16 wide. How many elements lie "
                  "between the start of one of its rows and the start of the next?",
                  "get and set must step by the stride. And the stride of a whole matrix is its "
                  "width: check all three in multiply."},
    };
}

}  // namespace clinic

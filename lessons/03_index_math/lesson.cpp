#include "course/examples.hpp"

namespace clinic {

Lesson lesson_03_index_math() {
    const Trial wider = {.label = "one more column",
                         .shape = {3, 4, 3},
                         .a = [](int row, int col) { return 3.0 * row + col + 1; },
                         .b = [](int row, int col) { return 10.0 * row + col + 1; }};
    return {
        .title = "Right for one size only",
        .range = {.max_side = 65535, .lifted_by = lesson_on::launch_config},
        .question =
            "A beginner posted a program that multiplies two 3×3 matrices, and on a working GPU it "
            "gets them right. Is the kernel right, then?",
        .scenes = {{"buggy", forum_b(), "Its own example, ones times twos:"},
                   {"buggy", wider,
                    "The same program, with one more column in b and numbers that differ:"}},
        .explanation =
            "To reach a row, an index skips the rows above it, so it needs their length. The store "
            "into c has that length written in as 3. With 4 columns, each row starts too early and "
            "lands on the end of the row above.",
        .moral =
            "Test with m, n and k all different, and with numbers that differ. A square matrix of "
            "ones forgives almost any index.",
        .trials = on_any_shape({forum_b(), wider, random_trial(45, 35, 6)}),
        .traced_trial = 1,
        .task = "Make multiply right for every m, n and k.",
        .hints = {"It is right whenever c has 3 columns, and only then.",
                  "The kernel has three indices, each of the form row * length + column. How long "
                  "is a row of a, of b, of c?",
                  "A row of c has n cells. Look at the line that stores the sum."},
    };
}

}  // namespace clinic

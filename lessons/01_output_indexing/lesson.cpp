#include "course/examples.hpp"

namespace clinic {

Lesson lesson_01_output_indexing() {
    Trial table = forum_a();
    table.printer = Printer::matrix;
    Trial list = forum_b();
    list.printer = Printer::list;
    return {
        .title = "Print the cell you mean",
        .range = {.max_cells = 1024, .lifted_by = lesson_on::launch_config},
        .question =
            "\"My product is wrong.\" Two beginners posted that on a forum, and part of what "
            "looked wrong never came from the GPU. The kernel in this lesson is right. What is "
            "judged is what the program prints.",
        .scenes = {{"buggy", table, "One program prints its 4×2 result as a table:"},
                   {"buggy", list, "The other prints its 3×3 result, nine sixes, as a list:"}},
        .explanation =
            "A matrix lies in memory row after row, and C counts from 0: the cell (row, col) is "
            "c[row * n + col]. Counting rows and columns from 1 starts one row and one cell late, "
            "and `i <= count` goes one step too far. Both end up reading memory that is not part "
            "of c.",
        .moral =
            "When numbers look wrong, suspect the code that shows them before the code that "
            "computes them.",
        .trials = {table,
                   list,
                   {.label = "random numbers", .shape = {7, 13, 19}, .printer = Printer::matrix},
                   {.label = "random numbers, as a list",
                    .shape = {5, 3, 4},
                    .printer = Printer::list}},
        .task =
            "Make print_matrix and print_list print every cell of c once, in order, and nothing "
            "else. print_matrix gives each row a line.",
        .hints = {"The kernel is right. Compare the first number printed with the numbers it "
                  "should give: where does that one belong?",
                  "Which element of c does print_matrix read first when n is 2? How many times "
                  "does the loop in print_list run when count is 9?",
                  "An array of count elements has the indices 0 to count - 1. Start each of the "
                  "three loops at 0, and end it with < and not <=."},
    };
}

}  // namespace clinic

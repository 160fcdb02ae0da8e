#include "course/examples.hpp"

namespace clinic {

Lesson lesson_00_first_kernel() {
    const Trial small = small_whole_numbers();
    return {
        .title = "One thread for each cell",
        .range = {.max_cells = 1024, .lifted_by = lesson_on::launch_config},
        .question =
            "Each cell of a matrix product is one row of a times one column of b, and no cell "
            "depends on another. A CPU works through the cells one by one. A GPU can give every "
            "cell a thread of its own.",
        .scenes = {{"kernel", small,
                    "A 2×3 matrix times a 3×4 one has 8 cells, so 8 threads run the kernel:"}},
        .explanation =
            "Open lessons/00_first_kernel/kernel.cu. The kernel is the function marked __global__. "
            "All threads run the same code, and threadIdx tells each one which cell is its own. "
            "The host function around it takes the five steps of every CUDA program: allocate on "
            "the GPU, copy in, launch, copy back, free.",
        .moral =
            "Add --trace to see which thread wrote each cell, or --trace 1,2 to follow one cell "
            "term by term.",
        .trials = {small, forum_d(30), random_trial(19, 37, 53), random_trial(1, 1, 1)},
    };
}

}  // namespace clinic

#include "course/examples.hpp"

namespace clinic {

Lesson lesson_05_launch_config() {
    return {
        .title = "One block is not enough",
        .question =
            "Someone posted a program that launches one block as large as the matrix, and called "
            "it verified. It was, at 30×30. Its matrices hold ints, not floats.",
        .scenes =
            {{"buggy", forum_d(30), "As posted, twos times threes:"},
             {"buggy", forum_d(33),
              "At 33×33. As posted it never asks for the launch's status, so it shows only the "
              "zeros:"}},
        .explanation =
            "A block holds at most 1024 threads, and 33 × 33 is 1089, so the launch is refused and "
            "no thread runs. Keep the block small and launch a grid of blocks. A thread's row is "
            "then its block's first row plus its own place in the block. Round the grid up, or the "
            "last cells get no thread; the guard stops the spare ones.",
        .moral =
            "The block's size is your choice, and stays fixed. The grid's size follows from the "
            "problem.",
        .trials = on_any_shape({forum_d(30), forum_d(33), random_trial(50, 71, 9),
                                random_trial(1031, 2, 3), random_trial(2, 1031, 3), many_blocks()}),
        .traced_trial = 1,
        .task =
            "Make multiply right for a result of any size. The matrices in this exercise hold "
            "ints, not floats.",
        .hints = {"How many threads does the block have at 33×33? The limit is 1024.",
                  "Use a block of a fixed size, such as 16×16, and a grid of several blocks. Then "
                  "threadIdx alone no longer tells a thread its cell.",
                  "The column is blockIdx.x * blockDim.x + threadIdx.x, and the row likewise from "
                  "y. To cover n columns takes (n + 15) / 16 blocks of 16."},
    };
}

}  // namespace clinic

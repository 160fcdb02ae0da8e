#include "course/examples.hpp"

namespace clinic {

Lesson lesson_02_bounds_guard() {
    return {
        .title = "More threads than cells",
        .range = {.max_side = 16, .lifted_by = lesson_on::launch_config},
        .question =
            "A beginner asked on a forum why their 4×8 times 8×2 comes out wrong. The program "
            "launches one block of 16×16 threads for a result of 4×2 cells.",
        .scenes = {{"buggy", forum_a(),
                    "With its printing mended as in lesson 01, it is still wrong (--variant forum "
                    "runs it as posted):"}},
        .explanation =
            "All 256 threads run the kernel, but only 8 have a cell. The others work out an index "
            "all the same. Most of them write past the end of c. A few land inside it: with n = 2, "
            "\"row 0, column 2\" is the same place as row 1, column 0, so they overwrite a right "
            "answer with a wrong one.",
        .moral =
            "Start every kernel by asking whether this thread has any work. Guard the row and the "
            "column separately: a test of the flat index alone lets the overwriting threads "
            "through.",
        .trials = {forum_a(), random_trial(13, 5, 19), random_trial(3, 16, 7),
                   random_trial(16, 11, 2), random_trial(1, 1, 1)},
        .task =
            "Make multiply right for every m and n up to 16, with no thread reading or writing "
            "outside its matrix.",
        .hints = {"Count the threads that the launch starts, and the cells of a 4×2 result.",
                  "Follow the thread with row 0 and col 2 when n is 2. Which element of c does it "
                  "write, and whose is that?",
                  "A thread has a cell only if row < m and col < n. Make the others return before "
                  "the loop."},
    };
}

}  // namespace clinic

#include "course/examples.hpp"

namespace clinic {

Lesson lesson_12_coalescing() {
    return {
        .title = "Neighbours read neighbours",
        .question =
            "The 32 threads of a warp load together, and memory answers in sectors of 32 "
            "bytes. In lesson 11 neighbouring threads have neighbouring rows, so each reads a "
            "sector of its own and uses 4 bytes of it.",
        .explanation =
            "Take the column from x. Neighbouring threads then read neighbouring elements of "
            "b, which fill 4 sectors, and all read the same element of a.",
        .moral =
            "The same loads now cost far fewer sectors. Whichever index varies with "
            "threadIdx.x should be the one that runs along memory.",
        .trials = on_any_shape({random_trial(32, 32, 16), random_trial(67, 45, 33)}),
        .showcase = Trial{.shape = {64, 64, 64}, .gpu_shape = Shape{4096, 4096, 4096}},
        .idea = Idea::sectors,
        .task =
            "This is lesson 11's kernel: right, and slow. Make the threads of a warp load from "
            "addresses that lie side by side. It must stay right for every m, n and k.",
        .goal = speed_goal({{Measure::sectors, 4}}),
        .hints = {"A warp is 32 threads with consecutive values of threadIdx.x. Take one value of "
                  "i. Which 32 elements of a does the warp read, and how far apart do they lie?",
                  "Elements of one row lie side by side, and rows lie far apart. So neighbouring "
                  "threads should have the same row, and neighbouring columns.",
                  "Take col from x and row from y. The grid must follow: its x now counts the "
                  "blocks across n, and its y those down m."},
    };
}

}  // namespace clinic

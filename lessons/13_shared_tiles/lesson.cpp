#include "course/examples.hpp"

namespace clinic {

Lesson lesson_13_shared_tiles() {
    return {
        .title = "Load once, use many times",
        .question =
            "Every multiply-add still loads two numbers from global memory, though the "
            "threads of a block keep asking for the same ones.",
        .explanation =
            "Copy a tile of a and a tile of b into shared memory, one element for each "
            "thread, and let the whole block work from there.",
        .moral =
            "Most global loads are gone, but each multiply-add now makes two shared loads. "
            "Those are the next limit.",
        .trials = on_any_shape({random_trial(40, 40, 40), random_trial(67, 45, 70)}),
        .showcase = Trial{.shape = {64, 64, 64}, .gpu_shape = Shape{4096, 4096, 4096}},
        .idea = Idea::reuse,
        .task =
            "This is lesson 12's kernel, which loads every number from global memory each time it "
            "needs it. Make a block load each number once, and share it. It must stay right for "
            "every m, n and k.",
        .goal = speed_goal(
            {{Measure::global_loads, 0.2}, {Measure::sectors, 8}, {Measure::bank_conflicts, 4}}),
        .hints =
            {"The 32 threads in one row of a block all read the same row of a, and those in one "
             "column the same column of b. This is the kernel of exercise write_tiles, with a TILE "
             "of 32.",
             "Declare __shared__ float tile_a[TILE][TILE], and tile_b. Walk along k in steps of "
             "TILE. In the step that begins at term k0, thread (y, x) copies element (row, k0 + x) "
             "of a to tile_a[y][x], and (k0 + y, col) of b to tile_b[y][x].",
             "Then it adds tile_a[y][i] * tile_b[i][x] to its sum, for every i below TILE. Put a "
             "__syncthreads() before that loop, and another after it.",
             "Take out the early return: a thread with no cell still has elements to copy. Copy 0 "
             "for an element that lies outside its matrix, and guard only the store to c."},
    };
}

}  // namespace clinic

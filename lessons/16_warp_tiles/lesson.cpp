#include "course/examples.hpp"

namespace clinic {

Lesson lesson_16_warp_tiles() {
    return {
        .title = "A compact patch for each warp",
        .question =
            "Shared memory has 32 banks, and each gives one word at a time. A thread's eight "
            "adjacent columns put its neighbours' reads in the same banks, so they have to "
            "take turns.",
        .explanation =
            "Give each warp a compact patch of c, and deal its rows and columns to the "
            "threads in groups of four. Neighbouring threads then read neighbouring groups, "
            "which lie in different banks.",
        .moral =
            "The loads are the same; only which thread makes them has changed. Arrange a "
            "warp's reads of shared memory side by side.",
        .trials = on_large_tiles(),
        .showcase = Trial{.shape = {128, 128, 64}, .gpu_shape = Shape{4096, 4096, 4096}},
        .idea = Idea::banks,
        .task =
            "This is lesson 15's kernel, in which the threads of a warp queue for the same banks "
            "of shared memory. Change which cells of c each thread has, so that they do not. It "
            "must stay right for every m, n and k.",
        .goal = speed_goal({{Measure::bank_conflicts, 0.1},
                            {Measure::shared_loads, 0.15},
                            {Measure::global_loads, 0.01},
                            {Measure::sectors, 8}}),
        .hints =
            {"Shared memory serves the float4 loads of 8 neighbouring threads together, if they "
             "lie in 32 different banks. In tile_b, neighbours start 8 floats apart. Which banks "
             "do threads 0 and 4 read?",
             "Neighbours should start 4 floats apart. A thread's 8 columns need not be side by "
             "side: it can have two groups of four, as long as it stores its sums to the columns "
             "that it read.",
             "16 threads share the block's 128 columns. Give number t of them the columns from 4 * "
             "t and from 64 + 4 * t. Its column x, from 0 to 7, is then x / 4 * 64 + threadIdx.x % "
             "16 * 4 + x % 4.",
             "Write that as a function of x, and use it in place of thread_col + x: where part_b "
             "is filled, and where the sums are stored. That reaches the target. The lesson goes "
             "on to deal out the rows too, so that a warp's cells form a compact patch."},
    };
}

}  // namespace clinic

#include "course/examples.hpp"

namespace clinic {

Lesson lesson_14_register_tiles() {
    return {
        .title = "Many cells for each thread",
        .question =
            "A thread with one cell reads two numbers from shared memory for each multiply-"
            "add. It spends its time loading, not multiplying.",
        .explanation =
            "Give each thread an 8×8 square of c, kept in registers. Then 8 numbers from a "
            "and 8 from b feed 64 multiply-adds. The block's tile grows too, which saves "
            "global loads.",
        .moral =
            "A value is cheapest in a register, so use it there as often as you can. The new "
            "bank conflicts wait for lesson 16.",
        .trials = on_large_tiles(),
        .showcase = Trial{.shape = {128, 128, 64}, .gpu_shape = Shape{4096, 4096, 4096}},
        .idea = Idea::registers,
        .task =
            "This is lesson 13's kernel, which reads shared memory twice for each multiply-add. "
            "Give each thread many cells of c, so that a number read once is used many times. It "
            "must stay right for every m, n and k.",
        .goal = speed_goal({{Measure::shared_loads, 0.5},
                            {Measure::global_loads, 0.05},
                            {Measure::sectors, 8},
                            {Measure::bank_conflicts, 4}}),
        .hints =
            {"A thread with 8×8 cells needs 8 numbers of a and 8 of b for one term of them all: 16 "
             "loads for 64 multiply-adds. A block of 256 such threads covers 128×128 cells of c.",
             "Launch 256 threads in x, and a block for every 128×128 cells. A thread's first row "
             "in the block is thread_row = threadIdx.x / 16 * 8, and its first column is "
             "thread_col = threadIdx.x % 16 * 8. It keeps float sums[8][8] = {}, and at the end "
             "stores each with a guard.",
             "Take 16 terms a step, in tile_a[128][16] and tile_b[16][128]. Each has 2048 "
             "elements, so copy them in a loop: for (int cell = threadIdx.x; cell < 2048; cell += "
             "256). A cell is (cell / 16, cell % 16) of a's tile, and (cell / 128, cell % 128) of "
             "b's.",
             "For each term i, first copy tile_a[thread_row + y][i] into float part_a[8], and "
             "tile_b[i][thread_col + x] into part_b[8]. Then add part_a[y] * part_b[x] to every "
             "sums[y][x]. Put #pragma unroll before the loops over y and x, so that these arrays "
             "stay in registers."},
    };
}

}  // namespace clinic

#include "course/examples.hpp"

namespace clinic {

Lesson lesson_17_async_copies() {
    return {
        .title = "Load the next tile while you work",
        .question =
            "A block loads its tiles, waits, multiplies, and waits again. While it loads, it "
            "does no arithmetic.",
        .explanation =
            "Keep two pairs of tiles. Start asynchronous copies into one pair, work on the "
            "other, and wait only when the new pair is needed. The copies go straight to "
            "shared memory, and one barrier a step is enough.",
        .moral =
            "The waiting is not gone, but hidden behind arithmetic. A copy cannot transpose, "
            "so a's floats go one by one again.",
        .trials = on_large_tiles(),
        .showcase = Trial{.shape = {128, 128, 64}, .gpu_shape = Shape{4096, 4096, 4096}},
        .compared = true,
        .idea = Idea::timeline,
        .task =
            "This is lesson 16's kernel, which does no arithmetic while it loads. Have the next "
            "tiles travel to shared memory by asynchronous copies while the block works on these. "
            "It must stay right for every m, n and k.",
        .goal = speed_goal({{Measure::async_share, 0.9},
                            {Measure::overlap, 0.25},
                            {Measure::bank_conflicts, 0.1},
                            {Measure::shared_loads, 0.15},
                            {Measure::global_loads, 0.02},
                            {Measure::sectors, 8}}),
        .hints = {"Include <cuda_pipeline.h>. __pipeline_memcpy_async(to, from, bytes) starts a "
                  "copy of 4, 8 or 16 bytes to shared memory. __pipeline_commit() closes a batch "
                  "of copies, and __pipeline_wait_prior(0) waits for all of this thread's batches.",
                  "First replace the loads, and wait before the barrier. A copy cannot transpose, "
                  "so a's floats go one by one: let neighbouring threads take neighbouring terms "
                  "of a row. b's can go four at a time if n % 4 == 0. Where an element lies "
                  "outside its matrix, store a 0 in the ordinary way.",
                  "To work while copies travel, you need two of each tile: tile_a[2][...][...]. "
                  "Step s reads pair s % 2 while the other is filled. Move the copying into a "
                  "function that takes the step, and ends with the commit.",
                  "Start the copies of step 0 before the loop. Each step then does, in this order: "
                  "__pipeline_wait_prior(0), __syncthreads(), start the copies of the next step if "
                  "there is one, and the multiply-adds. The second barrier can go."},
    };
}

}  // namespace clinic

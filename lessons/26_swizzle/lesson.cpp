#include "course/examples.hpp"

namespace clinic {

Lesson lesson_26_swizzle() {
    Goal goal = mma_goal(
        {{Measure::bank_conflicts, 0.1}, {Measure::async_share, 0.9}, {Measure::overlap, 0.25}});
    // The kernel for unaligned rows is at the limit of 255 registers, where a spill is nvcc's whim.
    goal.forbids_spills = false;
    return {
        .title = "Shuffle the tile to spread the banks",
        .question =
            "ldmatrix reads a chunk of 16 bytes from each of 8 rows, which is just what the 32 "
            "banks can give at once. But a row of lesson 25's tiles is a multiple of 128 bytes "
            "long, so all 8 chunks lie in the same four banks, and take turns. And while a block "
            "copies its tiles, it does no arithmetic.",
        .explanation =
            "Keep chunk x of row y in place x ^ (y % 8) of that row. This is a swizzle: the same "
            "chunk of 8 rows now lies in 8 different places, which cover every bank once. The "
            "copies become cp.async, the instruction under lesson 17's pipeline, and fill the "
            "next stage while the block works on this one.",
        .moral =
            "A swizzle takes no extra memory, as padding would, and keeps every chunk aligned. "
            "Whatever writes the tile and whatever reads it must use the same one.",
        .trials = on_tiles_of_halves(),
        .showcase = Trial{.shape = {128, 128, 256}, .gpu_shape = Shape{4096, 4096, 4096}},
        .any_shape = true,
        .idea = Idea::banks,
        .task =
            "This is lesson 25's kernel, in which every ldmatrix queues for the banks, and nothing "
            "is multiplied while the tiles are copied. Remove the conflicts, and have the next "
            "tiles travel by asynchronous copies while the block works on these. It must stay "
            "right for every m, n and k.",
        .goal = goal,
        .hints =
            // NOLINTNEXTLINE(bugprone-suspicious-missing-comma): a hint has several lines.
        {"The 32 banks hold 128 bytes side by side: 8 chunks. ldmatrix reads the same chunk of "
         "8 rows together. A row of tile_a is 128 bytes long, and one of tile_b 256. In which "
         "banks do those 8 chunks lie?",
         "Let row y keep its column x at x ^ (y % 8 * CHUNK). That moves whole chunks, and 8 "
         "rows in a run each to another place. Use it where copy_tile writes a tile, and where "
         "lane_row reads one.",
         "Where the rows are ALIGNED, a chunk can go by __pipeline_memcpy_async(to, from, 16), "
         "as in lesson 17, or by the instruction cp.async. A chunk outside the matrix must "
         "still become zeros. Unaligned rows keep their ordinary loads.",
         "Two stages take 64 KiB, and a plain __shared__ array has at most 48. Declare extern "
         "__shared__ Stage stages[], pass the bytes as the launch's third number, and first "
         "allow them with cudaFuncSetAttribute(kernel, "
         "cudaFuncAttributeMaxDynamicSharedMemorySize, bytes).",
         "Start the copies of step 0 before the loop. Each step then does, in this order: wait "
         "for its copies, __syncthreads(), start and commit those of the next step in the "
         "other stage, and add_products."},
    };
}

}  // namespace clinic

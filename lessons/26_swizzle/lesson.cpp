#include "course/examples.hpp"

namespace clinic {

Lesson lesson_26_swizzle() {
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
    };
}

}  // namespace clinic

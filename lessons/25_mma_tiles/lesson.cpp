#include "course/examples.hpp"

namespace clinic {

Lesson lesson_25_mma_tiles() {
    return {
        .title = "What a fragment hides",
        .question =
            "In lesson 24 each warp fetches its own tiles from global memory and uses them once, "
            "so the tensor cores mostly wait. Shared tiles and register tiles cured that for "
            "floats. But WMMA does not say which thread holds which element of a fragment, and "
            "that keeps us from arranging the tiles as we like.",
        .explanation =
            "Under WMMA lie two instructions of PTX, the GPU's assembly language, and their "
            "layouts are documented. ldmatrix loads 16×16 halves from shared memory, and each "
            "thread of the warp, each lane, gives it the address of 8 of them. mma.sync multiplies "
            "16×16 halves by 16×8, and leaves four sums with each lane. A block copies large tiles "
            "to shared memory, and a warp uses every part that it loads several times.",
        .moral =
            "Each lane knows which cells of c it has, and stores them itself. But ldmatrix reads 8 "
            "rows at a time, and here they all start in the same bank. The next lesson mends that.",
        .trials = on_tiles_of_halves(),
        .showcase = Trial{.shape = {128, 128, 128}, .gpu_shape = Shape{4096, 4096, 4096}},
    };
}

}  // namespace clinic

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
    };
}

}  // namespace clinic

#include "course/examples.hpp"

namespace clinic {

Lesson lesson_22_last_wave() {
    return {
        .title = "Keep every multiprocessor busy to the end",
        .question =
            "Blocks run in waves, as many at once as the card holds. If the last wave has only a "
            "few, the other multiprocessors stand idle for the whole time of a block.",
        .explanation =
            "Split k for the tiles of that wave alone, so that their pieces go round. A planner "
            "estimates the time of each tile size and each split, and takes the shortest.",
        .moral =
            "With four small changes that spare registers and loads, which the lesson's page "
            "explains, this kernel is faster than cuBLAS on an H100.",
        .trials = on_any_card(),
        .showcase = Trial{.shape = {128, 128, 384}, .gpu_shape = Shape{3000, 3000, 3000}},
        .any_shape = true,
        .compared = true,
        .idea = Idea::waves,
        .pictured =
            Trial{.label = "a card of three", .shape = {896, 256, 192}, .multiprocessors = 3},
    };
}

}  // namespace clinic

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
        .idea = Idea::timeline,
    };
}

}  // namespace clinic

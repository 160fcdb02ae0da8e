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
    };
}

}  // namespace clinic

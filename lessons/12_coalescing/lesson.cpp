#include "course/examples.hpp"

namespace clinic {

Lesson lesson_12_coalescing() {
    return {
        .title = "Neighbours read neighbours",
        .question =
            "The 32 threads of a warp load together, and memory answers in sectors of 32 "
            "bytes. In lesson 11 neighbouring threads have neighbouring rows, so each reads a "
            "sector of its own and uses 4 bytes of it.",
        .explanation =
            "Take the column from x. Neighbouring threads then read neighbouring elements of "
            "b, which fill 4 sectors, and all read the same element of a.",
        .moral =
            "The same loads now cost far fewer sectors. Whichever index varies with "
            "threadIdx.x should be the one that runs along memory.",
        .trials = on_any_shape({random_trial(32, 32, 16), random_trial(67, 45, 33)}),
        .showcase = Trial{.shape = {64, 64, 64}, .gpu_shape = Shape{4096, 4096, 4096}},
        .idea = Idea::sectors,
    };
}

}  // namespace clinic

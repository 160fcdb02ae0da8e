#include "course/examples.hpp"

namespace clinic {

Lesson lesson_21_deep_pipeline() {
    return {
        .title = "Load ahead at every level",
        .question =
            "A thread tile of 8×16 needs fewer loads for each multiply-add. But it takes so many "
            "registers that a multiprocessor holds only one block, and when that block waits, "
            "nothing else can run.",
        .explanation =
            "So let it never wait. Keep three stages, and copy two steps ahead. Read the next "
            "term's numbers into a second set of registers while this term's are multiplied, "
            "even across the barrier.",
        .moral = "A wait can be hidden by other warps, or by a warp's own work if it asks early.",
        .trials = on_any_card(),
        .showcase = Trial{.shape = {128, 256, 64},
                          .gpu_shape = Shape{4096, 4096, 4096},
                          .multiprocessors = 1},
        .any_shape = true,
        .compared = true,
        .idea = Idea::timeline,
    };
}

}  // namespace clinic

#include "course/examples.hpp"

namespace clinic {

Lesson lesson_14_register_tiles() {
    return {
        .title = "Many cells for each thread",
        .question =
            "A thread with one cell reads two numbers from shared memory for each multiply-"
            "add. It spends its time loading, not multiplying.",
        .explanation =
            "Give each thread an 8×8 square of c, kept in registers. Then 8 numbers from a "
            "and 8 from b feed 64 multiply-adds. The block's tile grows too, which saves "
            "global loads.",
        .moral =
            "A value is cheapest in a register, so use it there as often as you can. The new "
            "bank conflicts wait for lesson 16.",
        .trials = on_large_tiles(),
        .showcase = Trial{.shape = {128, 128, 64}, .gpu_shape = Shape{4096, 4096, 4096}},
        .idea = Idea::registers,
    };
}

}  // namespace clinic

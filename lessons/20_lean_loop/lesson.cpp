#include "course/examples.hpp"

namespace clinic {

Lesson lesson_20_lean_loop() {
    return {
        .title = "Take the guards out of the loop",
        .question =
            "Back to lesson 18. In every step, each of its copies works out an address and tests "
            "it against two edges. Those instructions take turns from the multiply-adds.",
        .explanation =
            "Work out each address once, and then only add to it. A row or column beyond the edge "
            "copies a real one, since its sums are never stored. Only a short step of k still "
            "needs zeros, so do that step first, before the loop.",
        .moral =
            "The counts of memory hardly change. What the loop has lost is instructions, which "
            "only a GPU can time.",
        .trials = on_any_card(),
        .showcase = Trial{.shape = {128, 128, 64}, .gpu_shape = Shape{4096, 4096, 4096}},
        .any_shape = true,
        .compared = true,
        .idea = Idea::edges,
        .pictured = random_trial(96, 96, 56),
    };
}

}  // namespace clinic

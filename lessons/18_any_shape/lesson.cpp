#include "course/examples.hpp"

namespace clinic {

Lesson lesson_18_any_shape() {
    return {
        .title = "Fill the card on any shape",
        .question =
            "Large tiles are fast on large matrices. A small or thin product has too few of "
            "them, and most of the card's multiprocessors stay idle.",
        .explanation =
            "Take a smaller tile when c has few large ones. If the card still has room, split k "
            "among several blocks, and let a second kernel add up their partial sums.",
        .moral =
            "Smaller tiles load more, and still win when they give every multiprocessor a "
            "block.",
        .trials = on_any_card(),
        .showcase = Trial{.shape = {128, 128, 384}, .gpu_shape = Shape{256, 256, 16384}},
        .any_shape = true,
        .compared = true,
        .idea = Idea::split,
    };
}

}  // namespace clinic

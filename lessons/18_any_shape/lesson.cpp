#include "course/examples.hpp"

namespace clinic {

Lesson lesson_18_any_shape() {
    return {
        .title = "Fill the card on any shape",
        .question =
            "Large tiles are fast on large matrices. A small or thin product has too few of "
            "them, and most of the card's multiprocessors stay idle.",
        .explanation =
            "Choose the tile from the shape and the card. If c still has too few tiles, split "
            "k among several blocks, and let a second kernel add up their partial sums.",
        .moral =
            "Smaller tiles load more, and still win when they give every multiprocessor a "
            "block.",
        .trials = on_any_shape({
            random_trial(64, 64, 32),
            random_trial(67, 131, 35),
            {.label = "a long k, split", .shape = {33, 36, 701}},
            {.label = "a card of one multiprocessor",
             .shape = {128, 255, 41},
             .multiprocessors = 1},
            {.label = "a card of two", .shape = {125, 252, 67}, .multiprocessors = 2},
        }),
        .showcase = Trial{.shape = {128, 128, 384}, .gpu_shape = Shape{256, 256, 16384}},
        .idea = Idea::split,
    };
}

}  // namespace clinic

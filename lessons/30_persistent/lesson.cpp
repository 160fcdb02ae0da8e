#include "course/examples.hpp"

namespace clinic {

Lesson lesson_30_persistent() {
    return {
        .title = "Blocks that stay",
        .question =
            "A block of lesson 29 has a multiprocessor to itself. While it fills its ring at the "
            "start, and while it stores its results at the end, the tensor cores there are idle. "
            "And neighbouring blocks fetch the same tiles, each for itself.",
        .explanation =
            "Launch only as many blocks as the card holds at once, and let each work through many "
            "tiles of c. The ring turns on from one tile to the next, and TMA stores the last "
            "tile's results meanwhile. Two blocks form a cluster, in which each can reach the "
            "other's shared memory: each fetches half of a tile of b, for both. The host picks the "
            "tile's width by the shape, and splits k if there are too few tiles.",
        .moral =
            "Blocks of a cluster depend on each other: a stage is empty only when both have read "
            "it, and neither may end while the other can still arrive on its barriers. This is the "
            "top of the ladder of halves.",
        .trials = on_any_shape({
            random_trial(64, 64, 32),
            random_trial(131, 133, 67),
            {.label = "a long k, split", .shape = {33, 40, 1100}},
            // On two multiprocessors, one cluster does every job, and its ring goes round over
            // twice.
            {.label = "one cluster, tiles 64 wide", .shape = {515, 56, 328}, .multiprocessors = 2},
            {.label = "one cluster, tiles 128 wide",
             .shape = {259, 117, 392},
             .multiprocessors = 2},
            {.label = "one cluster, tiles 192 wide",
             .shape = {130, 184, 645},
             .multiprocessors = 2},
            {.label = "one cluster, tiles 256 wide",
             .shape = {260, 248, 264},
             .multiprocessors = 2},
        }),
        .showcase = Trial{.shape = {512, 256, 128},
                          .gpu_shape = Shape{4096, 4096, 4096},
                          .multiprocessors = 2},
        .any_shape = true,
        .compared = true,
        .idea = Idea::owners,
        .pictured = Trial{.label = "a card of six", .shape = {768, 768, 16}, .multiprocessors = 6},
    };
}

}  // namespace clinic

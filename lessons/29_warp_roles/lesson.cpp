#include "course/examples.hpp"

namespace clinic {

Lesson lesson_29_warp_roles() {
    return {
        .title = "A producer and its consumers",
        .question =
            "In lesson 28 each step ends in a __syncthreads, where every warp waits for the "
            "slowest. Yet the copies need to know only that a stage has been read, and the "
            "multiplications only that it has been filled.",
        .explanation =
            "Give the warps roles. One thread, the producer, does nothing but start copies, into a "
            "ring of four stages. Two warpgroups, the consumers, do nothing but multiply. Each "
            "stage has two mbarriers: on full the consumers wait for the copies, and on empty the "
            "producer waits for the consumers. So each side runs as far ahead as the ring allows.",
        .moral =
            "A consumer gives a stage back only when the wgmmas that read it have ended, which is "
            "one step later. And a barrier tells only an even phase from an odd one, so both sides "
            "count their laps of the ring. Count wrongly, and the kernel reads too early, or waits "
            "for ever.",
        .trials = on_a_ring_of_stages(),
        .showcase = Trial{.shape = {128, 256, 256}, .gpu_shape = Shape{4096, 4096, 4096}},
        .any_shape = true,
        .compared = true,
        .idea = Idea::ring,
        .pictured = Trial{.shape = {16, 16, 640}},
    };
}

}  // namespace clinic

#include "course/examples.hpp"

namespace clinic {

Lesson lesson_27_tensor_maps() {
    return {
        .title = "One thread copies a whole tile",
        .question =
            "In lesson 26 every thread works out addresses, swizzles them and guards them, for "
            "copies of 16 bytes each. That is much of what the kernel's instructions do. A Hopper "
            "GPU has a unit for this work: the tensor memory accelerator, TMA.",
        .explanation =
            "The host describes each matrix once, in a tensor map: its size, the size of a box, "
            "and the swizzle. One thread then asks for the box at a row and a column. TMA copies "
            "it, and fills in zeros for what lies beyond the matrix's edge. The bytes are counted "
            "on an mbarrier, a barrier in shared memory. That thread tells it how many will come, "
            "and all threads wait until they have.",
        .moral =
            "The loads need no guards any more. But TMA takes only rows that start at multiples of "
            "16 bytes, so any other matrix is first copied into one with padded rows, and that "
            "copy is part of the time.",
        .trials = on_a_ring_of_stages(),
        .showcase = Trial{.shape = {128, 128, 256}, .gpu_shape = Shape{4096, 4096, 4096}},
        .any_shape = true,
        .idea = Idea::boxes,
        .pictured = Trial{.shape = {100, 104, 56}},
    };
}

}  // namespace clinic

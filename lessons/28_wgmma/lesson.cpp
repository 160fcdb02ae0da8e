#include "course/examples.hpp"

namespace clinic {

Lesson lesson_28_wgmma() {
    return {
        .title = "Multiply straight from shared memory",
        .question =
            "The tiles now arrive by themselves, but each warp still loads its parts of them into "
            "registers, and multiplies 16×16 halves by 16×8 at a time. Hopper's tensor cores are "
            "faster than those instructions can feed them.",
        .explanation =
            "Four warps together, a warpgroup, run one wgmma. Here it multiplies 64×16 halves by "
            "16×128, and reads both from shared memory itself: a descriptor of 64 bits says where "
            "a tile lies and how it is swizzled. Only the sums are in registers. Like a copy, a "
            "wgmma is started, and waited for later.",
        .moral =
            "Until its wait, a wgmma owns its sums and is still reading its tiles. This kernel "
            "waits at the end of each step, and then again for the whole block, and meanwhile its "
            "tensor cores have nothing to do. The next lesson mends that.",
        .trials = on_a_ring_of_stages(),
        .showcase = Trial{.shape = {128, 128, 256}, .gpu_shape = Shape{4096, 4096, 4096}},
        .any_shape = true,
        .idea = Idea::instruction,
        .pictured = Trial{.shape = {128, 128, 64}},
    };
}

}  // namespace clinic

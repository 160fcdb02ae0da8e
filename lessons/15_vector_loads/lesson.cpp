#include "course/examples.hpp"

namespace clinic {

Lesson lesson_15_vector_loads() {
    return {
        .title = "Four floats in one load",
        .question =
            "Each load still moves one float, and each is an instruction that could have been "
            "a multiply-add.",
        .explanation =
            "Load four floats at once, as a float4. They must be adjacent and start at a "
            "multiple of 16 bytes. So a's tile is stored transposed, and rows that are not "
            "aligned fall back to single floats.",
        .moral =
            "The same bytes move in a quarter of the loads. A request now covers more sectors "
            "only because it asks for more.",
        .trials = on_large_tiles(),
        .showcase = Trial{.shape = {128, 128, 64}, .gpu_shape = Shape{4096, 4096, 4096}},
        .idea = Idea::vectors,
    };
}

}  // namespace clinic

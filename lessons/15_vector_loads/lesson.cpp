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
        .task =
            "This is lesson 14's kernel, which loads one float at a time. Load four at once, from "
            "global memory and from shared memory. It must stay right for every m, n and k, even "
            "where rows do not start at a multiple of 16 bytes.",
        .goal = speed_goal({{Measure::shared_loads, 0.15},
                            {Measure::global_loads, 0.01},
                            {Measure::sectors, 8},
                            {Measure::bank_conflicts, 4}}),
        .hints =
            {"*reinterpret_cast<const float4*>(p) loads p[0] to p[3] at once, as .x, .y, .z and "
             ".w. The address must be a multiple of 16 bytes. Where does this kernel read four "
             "floats that lie side by side?",
             "Start with shared memory. Declare both tiles __align__(16), and fill part_b with two "
             "float4 loads. The numbers for part_a lie in a column, so store a's tile transposed, "
             "as tile_a[BLOCK_K][BLOCK_M], and they lie side by side too.",
             "Now let each thread copy four elements at a time: in the copying loop, cell is first "
             "+ 4 * threadIdx.x, and first grows by 4 * THREADS. The four of b go side by side "
             "into tile_b. The four of a are four terms of one row, so they go to "
             "tile_a[term][row], tile_a[term + 1][row], and so on.",
             "Write a load4 that returns a float4. If cols % 4 == 0, row < rows and col < cols, it "
             "makes one float4 load. Otherwise it calls load four times, for col to col + 3."},
    };
}

}  // namespace clinic

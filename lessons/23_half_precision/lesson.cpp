#include "course/examples.hpp"

namespace clinic {

Lesson lesson_23_half_precision() {
    const auto ones = [](std::int64_t k) {
        return Trial{.label = "ones times ones", .shape = {2, 3, k}, .a = all<1>, .b = all<1>};
    };
    const Trial too_large = {
        .label = "64s times 64s", .shape = {2, 3, 16}, .a = all<64>, .b = all<64>};
    return {
        .title = "Store in halves, add in floats",
        .question =
            "A half is a floating-point number of 16 bits. It takes half the memory of a float, "
            "and it is what a GPU's fastest units, the tensor cores, multiply. This is lesson 12's "
            "kernel, with __half in place of every float. Is that all it takes?",
        .scenes = {{"buggy", ones(2000), "With ones everywhere, each cell is k. For k = 2000:"},
                   {"buggy", ones(3000), "And for k = 3000:"}},
        .explanation =
            "A half has 11 bits for its digits. Above 2^11 = 2048 it holds only every second whole "
            "number, so 2048 + 1 is rounded back to 2048, and the sum never grows again. The "
            "answer would fit in a half. It is the steps on the way to it that do not.",
        .limit = Scene{"fixed", too_large,
                       "The result is still a half, and the largest half is 65504. The fix, on 16 "
                       "terms of 64 × 64:"},
        .moral =
            "Keep the matrices in halves and the sums in floats. The result then has one rounding, "
            "of up to 1 part in 2048, and a test of it must allow that much. This kernel is the "
            "first step of a second ladder, which goes on with tensor cores.",
        .trials = on_any_shape({ones(2000), ones(3000), random_trial(9, 35, 301)}),
        .traced_trial = 1,
        .showcase = Trial{.shape = {64, 64, 64}, .gpu_shape = Shape{4096, 4096, 4096}},
        .idea = Idea::sums,
        .pictured = Trial{.label = "sums of 256 ones, 512 ones, and so on",
                          .shape = {1, 16, 4096},
                          .a = all<1>,
                          .b = [](int row, int col) { return row < 256 * (col + 1) ? 1.0 : 0.0; }},
        .task =
            "The matrices in this exercise hold halves, and must stay so. Make each cell of c as "
            "exact as a half can be, however large k is.",
        .hints = {"The result is right for k = 2000, and stops at 2048 for any larger k. That is "
                  "2^11. What in the kernel has only 11 bits for its digits?",
                  "In halves, 2048 + 1 is 2048. The finished sum may be rounded to a half, but the "
                  "running sum may not.",
                  "Make sum a float. Turn each factor into a float with __half2float before you "
                  "multiply, or the product is rounded too. Store __float2half(sum)."},
    };
}

}  // namespace clinic

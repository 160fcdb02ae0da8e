#include "course/examples.hpp"

namespace clinic {

Lesson lesson_24_wmma_fragments() {
    const Trial square = random_trial(32, 32, 32);
    const Trial longer = random_trial(32, 32, 64);
    return {
        .title = "A warp multiplies whole tiles",
        .question =
            "A tensor core multiplies small matrices, not single numbers, and it works for a whole "
            "warp. With the functions of WMMA, a warp loads a 16×16 tile of a and one of b into "
            "fragments, which are spread over its 32 threads, and adds their product to a third. "
            "This program does that, and it passed its author's test.",
        .scenes = {{"buggy", square, "The test, on square matrices:"},
                   {"buggy", longer, "The same with k = 64, so that a is 32×64:"}},
        .explanation =
            "A load gets a pointer to the tile's first element, and a leading dimension: how many "
            "elements lie from the start of one row of the matrix to the start of the next. a is "
            "m×k, so that is k. It would be m if a were stored column after column, as in many "
            "examples. In a square the two are equal, and the slip does not show.",
        .moral =
            "Test with m, n and k all different. And a fragment's load has no guard and needs "
            "aligned rows, so this kernel sends any other tile through shared memory.",
        .trials = on_any_shape({square, longer, random_trial(48, 80, 16), random_trial(35, 72, 40),
                                random_trial(19, 36, 40), random_trial(35, 24, 20)}),
        .traced_trial = 1,
        .showcase = Trial{.shape = {64, 64, 64}, .gpu_shape = Shape{4096, 4096, 4096}},
        .task =
            "This kernel is right on square matrices. Make it right for every m, n and k, and keep "
            "its multiply-adds on the tensor cores.",
        .goal = {{64, 64, 64}, {{Measure::tensor_share, 1}}},
        .hints = {"It is right whenever m equals k, whatever n is. Which matrix has those two "
                  "sizes, and where could one be taken for the other?",
                  "A leading dimension is the number of elements from the start of one row to the "
                  "start of the next. How long is a row of a?",
                  "a is m×k and stored row after row, so lda is k."},
    };
}

}  // namespace clinic
